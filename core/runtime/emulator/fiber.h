#pragma once

#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>

#include <functional>
#include <utility>

namespace heddle::runtime::emulator {

/// CUDA gives a thread up to 512 KiB of local memory, and the emulator's own calls need some room too.
constexpr std::size_t threadStackBytes = 640 << 10;

/// A stack on which one piece of work is done again and again, and can be paused.
class Fiber {
public:
    explicit Fiber(std::function<void()> work)
        : m_self(std::allocator_arg, boost::context::protected_fixedsize_stack(threadStackBytes),
                 [this, work = std::move(work)](boost::context::fiber&& caller) -> boost::context::fiber {
                     m_caller = std::move(caller);
                     try {
                         for (;; pause()) work();
                     } catch (const std::exception&) {
                         m_failure = std::current_exception();
                     }
                     return std::move(m_caller);
                 }) {}
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;

    /// Runs until the work pauses or is done. Throws what the work throws, which ends the fiber.
    void resume() {
        m_self = std::move(m_self).resume();
        if (m_failure) std::rethrow_exception(m_failure);
    }

    /// For the work to call.
    void pause() { m_caller = std::move(m_caller).resume(); }

private:
    std::exception_ptr m_failure;
    boost::context::fiber m_caller;
    boost::context::fiber m_self;
};

} // namespace heddle::runtime::emulator
