/** What the backends share: discovery, argument checks and lifetimes. */
@NullMarked
package dev.nearbench.internal;

import org.jspecify.annotations.NullMarked;
