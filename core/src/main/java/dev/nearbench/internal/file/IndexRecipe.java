package dev.nearbench.internal.file;

import java.util.Map;

/**
 * What builds an index again from its rows.
 *
 * @param index the name in its description
 * @param parameters its build parameters, as {@code --param} spells them
 */
public record IndexRecipe(String index, Map<String, String> parameters) {}
