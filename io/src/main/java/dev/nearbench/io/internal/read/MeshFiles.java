package dev.nearbench.io.internal.read;

import dev.nearbench.io.internal.read.TextSource.RawLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The vertices of Wavefront OBJ and Geomview OFF meshes, without their colours, normals or faces.
 */
final class MeshFiles {
  private static final List<String> AXES = List.of("x", "y", "z");

  private static final Set<String> OBJ_KEYWORDS =
      Set.of("v", "vt", "vn", "vp", "f", "l", "p", "o", "g", "s", "mtllib", "usemtl");

  /** ModelNet's files have the first count joined to the keyword. */
  private static final Pattern OFF_KEYWORD = Pattern.compile("(?:ST)?C?N?(4?n?)OFF(\\d*)");

  private MeshFiles() {}

  static boolean startsAsObj(List<RawLine> start) {
    List<String> keywords = statements(start.stream()).map(line -> line.field(0)).toList();
    return OBJ_KEYWORDS.containsAll(keywords) && keywords.indexOf("v") != keywords.lastIndexOf("v");
  }

  static boolean startsAsOff(List<RawLine> start) {
    return statements(start.stream())
        .limit(1)
        .anyMatch(
            line ->
                OFF_KEYWORD.matcher(line.field(0)).matches()
                    && line.fields().stream()
                        .skip(1)
                        .allMatch(word -> word.matches("\\d+|BINARY")));
  }

  static Coordinates readObj(ReadContext context, TextSource text) throws IOException {
    TextRows vertices = vertices(context);
    statements(text.rawLines())
        .filter(line -> line.field(0).equals("v"))
        .forEach(line -> add(vertices, line, 1));
    if (vertices.count() == 0) {
      throw new IllegalArgumentException("it has no vertex, which in OBJ is a line 'v x y z'");
    }
    return vertices.finish();
  }

  static Coordinates readOff(ReadContext context, TextSource text) throws IOException {
    Iterator<Line> lines = statements(text.rawLines()).iterator();
    long[] counts = offCounts(lines);
    TextRows vertices = vertices(context);
    int width = 0;
    while (vertices.count() < counts[0]) {
      Line line = next(lines);
      width = width == 0 ? line.fields().size() : width;
      if (line.fields().size() != width) {
        throw line.fault(
            " has " + line.fields().size() + " numbers, but the vertices above have " + width);
      }
      add(vertices, line, 0);
    }
    // With a wrong count, faces would pass for vertices or vertices for faces.
    long rest = 0;
    for (; lines.hasNext(); lines.next()) {
      rest++;
    }
    if (rest < counts[1]) {
      throw ReadContext.cutShort();
    }
    if (rest != counts[1] && rest != counts[1] + counts[2]) {
      throw ReadContext.overlong();
    }
    return vertices.finish();
  }

  /** Reads the header, whose keyword is optional, and returns the vertices, faces and edges. */
  private static long[] offCounts(Iterator<Line> lines) {
    Line line = next(lines);
    List<String> counts = new ArrayList<>(line.fields());
    Matcher keyword = OFF_KEYWORD.matcher(line.field(0));
    if (keyword.matches()) {
      if (!keyword.group(1).isEmpty() || counts.contains("BINARY")) {
        throw new IllegalArgumentException(
            "only ASCII OFF in three dimensions is read; save the vertices as PLY or CSV");
      }
      counts.set(0, keyword.group(2));
      counts.remove("");
      if (counts.isEmpty()) {
        line = next(lines);
        counts.addAll(line.fields());
      }
    }
    if (!String.join(" ", counts).matches("\\d{1,12}( \\d{1,12}){1,2}")) {
      throw line.fault(" should give OFF's numbers of vertices, faces and edges");
    }
    return Stream.concat(counts.stream(), Stream.of("0")).mapToLong(Long::parseLong).toArray();
  }

  private static TextRows vertices(ReadContext context) {
    return new TextRows(context, AXES, List.of(0, 1, 2), false);
  }

  private static void add(TextRows vertices, Line line, int first) {
    if (line.fields().size() < first + AXES.size()) {
      throw line.fault(" is a vertex with fewer than 3 coordinates");
    }
    vertices.add(Line.of(line.number(), line.fields().subList(first, first + AXES.size())));
  }

  private static Stream<Line> statements(Stream<RawLine> lines) {
    return lines.map(RawLine::words).filter(line -> !line.fields().isEmpty());
  }

  private static Line next(Iterator<Line> lines) {
    if (!lines.hasNext()) {
      throw ReadContext.cutShort();
    }
    return lines.next();
  }
}
