#include "measure/objects.h"

#include <malloc.h>
#include <sys/mman.h>

#include <atomic>
#include <cstring>
#include <mutex>

namespace heddle::measure {
namespace {

using runtime::Storage;

std::mutex mutex; ///< The program may start threads.
Objects objects;
std::atomic<bool> frozen = false;

void* record(void* memory, std::size_t bytes, Object object = {}) {
    if (frozen || !memory || bytes == 0) return memory;
    object.start = static_cast<std::byte*>(memory);
    object.bytes = bytes;
    const std::scoped_lock lock(mutex);
    // Whatever was in this place before is dead.
    auto first = objects.lower_bound(object.start);
    if (first != objects.begin())
        if (const Object& before = std::prev(first)->second; before.start + before.bytes > object.start)
            --first;
    objects.erase(first, objects.lower_bound(object.start + bytes));
    objects.emplace(object.start, object);
    return memory;
}

void* poisoned(void* memory, std::size_t bytes) {
    return frozen || !memory ? memory : std::memset(memory, 0xFF, bytes);
}

void* recordFresh(void* memory, std::size_t bytes) { return record(poisoned(memory, bytes), bytes); }

/// Returns false for memory that has to stay, because the entry will be run on it again.
bool forget(void* memory) {
    if (frozen) return !objects.contains(static_cast<std::byte*>(memory));
    const std::scoped_lock lock(mutex);
    objects.erase(static_cast<std::byte*>(memory));
    return true;
}

void announce(void* start, std::size_t bytes, Storage storage, int type, const char* name) {
    Object object{.storage = storage, .name = name};
    if (type >= 0) object.type = static_cast<scalar::Type>(type);
    record(storage == Storage::Stack ? poisoned(start, bytes) : start, bytes, object);
}

void* allocate(std::size_t bytes) { return recordFresh(std::malloc(bytes), bytes); }
void* allocateZeros(std::size_t count, std::size_t size) {
    return record(std::calloc(count, size), count * size);
}
void* allocateAligned(std::size_t alignment, std::size_t bytes) {
    return recordFresh(memalign(alignment, bytes), bytes);
}

int allocatePosix(void** memory, std::size_t alignment, std::size_t bytes) {
    const int status = posix_memalign(memory, alignment, bytes);
    if (status == 0) recordFresh(*memory, bytes);
    return status;
}

void* reallocate(void* old, std::size_t bytes) {
    if (forget(old)) return record(std::realloc(old, bytes), bytes);
    void* copy = std::malloc(bytes);
    return copy ? std::memcpy(copy, old, std::min(bytes, malloc_usable_size(old))) : nullptr;
}

void* duplicate(const char* text) { return record(strdup(text), std::strlen(text) + 1); }

void release(void* memory) {
    if (forget(memory)) std::free(memory);
}

void* map(void* hint, std::size_t bytes, int access, int flags, int file, off_t offset) {
    void* memory = mmap(hint, bytes, access, flags, file, offset);
    if (memory == MAP_FAILED) return memory;
    return record(memory, bytes, {.storage = (access & PROT_WRITE) != 0 ? Storage::Heap : Storage::Constant});
}

int unmap(void* memory, std::size_t bytes) { return forget(memory) ? munmap(memory, bytes) : 0; }

} // namespace

runtime::Symbols objectHooks() {
    using runtime::addressOf;
    return {{"heddle_object", addressOf(announce)},
            {"malloc", addressOf(allocate)},
            {"calloc", addressOf(allocateZeros)},
            {"aligned_alloc", addressOf(allocateAligned)},
            {"memalign", addressOf(allocateAligned)},
            {"posix_memalign", addressOf(allocatePosix)},
            {"realloc", addressOf(reallocate)},
            {"strdup", addressOf(duplicate)},
            {"free", addressOf(release)},
            {"mmap", addressOf(map)},
            {"munmap", addressOf(unmap)}};
}

Objects& freezeObjects() {
    const std::scoped_lock lock(mutex);
    // Locals below this frame have returned, and their places are about to be used again.
    const void* const frame = __builtin_frame_address(0);
    std::erase_if(objects, [&](const auto& entry) {
        return entry.second.storage == Storage::Stack && entry.first < frame;
    });
    frozen = true;
    return objects;
}

const Object* objectAt(const Objects& objects, std::byte* address) {
    const auto after = objects.upper_bound(address);
    if (after == objects.begin()) return nullptr;
    const Object& object = std::prev(after)->second;
    return address <= object.start + object.bytes ? &object : nullptr;
}

} // namespace heddle::measure
