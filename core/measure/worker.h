#pragma once

namespace heddle::measure {

/// The descriptor on which a worker that leaves the standard streams to the program gets its order.
constexpr int sideChannel = 3;

/// The whole life of a worker process: reads an `Order`, carries it out and exits. Unless it `keepsStreams`,
/// it talks on stdin and stdout, and what the user's program prints goes to stderr.
[[noreturn]] void runWorker(bool keepsStreams);

/// Has this process killed when its parent ends.
void dieWithParent();

} // namespace heddle::measure
