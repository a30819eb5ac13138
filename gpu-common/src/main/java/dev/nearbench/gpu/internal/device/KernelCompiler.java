package dev.nearbench.gpu.internal.device;

/** Turns kernel text into a binary for one kind of device. */
public interface KernelCompiler {
  /** Returns everything beside the program that decides the binary: target, version, options. */
  String identity();

  /** Returns the kernel file that defines the neutral names for this compiler. */
  String prelude();

  /** Compiles the program's {@link Program#source}. */
  byte[] compile(Program program);
}
