/* What generated host code asks of a GPU. The CUDA driver and the emulator both implement it.
   No call returns if it fails. Ranges are the bytes [first, end) from a base, and may be empty. */
#ifndef HEDDLE_DEVICE_H
#define HEDDLE_DEVICE_H

/* Returns a base, aligned to 256 bytes, for which the range is device memory. */
void* heddle_allocate(long first, long end);
void heddle_release(void* device, long first, long end);

void heddle_upload(void* device, const void* host, long first, long end);
/* Waits for the launches made so far. */
void heddle_download(void* host, const void* device, long first, long end);

/* `arguments` points at each of the kernel's arguments in turn. */
void heddle_launch(const char* kernel, long gridX, long gridY, long gridZ, int blockX, int blockY, int blockZ,
                   void** arguments);

#endif
