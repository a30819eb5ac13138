package dev.nearbench;

/**
 * The hardware behind a backend.
 *
 * @param name the model, as its driver or the system reports it
 * @param gpu false for a processor, also when it is driven through OpenCL
 * @param computeUnits multiprocessors of a GPU, or threads of a processor
 * @param memoryBytes the device's memory, or the largest Java heap
 * @param driver the software that drives it, with versions
 */
public record DeviceInfo(
    String name, boolean gpu, int computeUnits, long memoryBytes, String driver) {}
