/** What is recorded of a device beside its times: its ceilings, memory, energy and clocks. */
@NullMarked
package dev.nearbench.bench.internal.meter;

import org.jspecify.annotations.NullMarked;
