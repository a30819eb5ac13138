package dev.nearbench.internal.file;

import java.util.Map;

/**
 * The kind of an index and its parameters: enough to build it again from its rows.
 *
 * @param index its {@code IndexType}'s name
 * @param parameters its build parameters, as {@code --param} spells them
 */
public record IndexRecipe(String index, Map<String, String> parameters) {}
