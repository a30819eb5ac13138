/** What runs inside JMH's forked JVMs. */
@NullMarked
package dev.nearbench.bench.internal.fork;

import org.jspecify.annotations.NullMarked;
