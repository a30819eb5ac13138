/** The OpenCL device, on JOCL. */
@NullMarked
package dev.nearbench.opencl.internal;

import org.jspecify.annotations.NullMarked;
