package dev.nearbench.internal.text;

import dev.nearbench.Metric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the names of a table's columns say about which are its coordinates. The file readers and the
 * Spark job share these rules. Columns are numbered from 0.
 */
public final class ColumnNames {
  /** Ids, and the row numbers that pandas, R and GIS programs write. Matches {@link #words}. */
  private static final Pattern ID =
      Pattern.compile(
          "(.* )?(id|idx|uid|uuid|fid|oid)|id .*|index|point|pt"
              + "|(g|object|osm|geo|row|point|node|station|site|user|item|sample|record|feature)id"
              + "|(row|point|pt|vertex|node|sample|record|item) ?(index|number|num|no|nr)"
              + "|row ?names?|nr|unnamed \\d+( \\d+)?|(index )?level 0|index level \\d+");

  /** Ids that only their case or punctuation tells apart: NO is a gas. */
  private static final Pattern ID_AS_WRITTEN = Pattern.compile("#|[Nn]o\\.?|\\.{3}\\d+");

  /** What may follow lat or lon: a unit, a datum, a compass point, or which of several it is. */
  private static final String GEO_SUFFIX =
      "( (deg|degs|degrees?|dd|dec|decimal|rad|radians|wgs|min|max|[nsew]|north|south|east|west|\\d+))*";

  private static final Pattern LATITUDE =
      Pattern.compile("(.* )?(lat|latitude|intptlat)" + GEO_SUFFIX);
  private static final Pattern LONGITUDE =
      Pattern.compile("(.* )?(lon|long|lng|longt?itude|intptlong?)" + GEO_SUFFIX);

  private static final Pattern RADIANS = Pattern.compile("(?i)(?<![a-z])rad(ians?)?(?![a-z])");

  /** A name's closing word for south or west, as in "Longitude (°W)" and "lat_s". */
  private static final Pattern SOUTH_OR_WEST =
      Pattern.compile("(?i)(lat|lon|lng).*(?<![a-z])(deg(rees?)?)?(s|w|south|west)\\W*$");

  private static final String LENGTH_SUFFIX = "( (m|cm|mm|km|ft))?";
  private static final Pattern X = axis("x");
  private static final Pattern Y = axis("y");
  private static final Pattern Z = axis("z");
  private static final Pattern FOURTH_AXIS = Pattern.compile("[wt]");
  private static final Pattern HEIGHT =
      Pattern.compile("(h|height|elev|elevation|alt|altitude|depth)" + LENGTH_SUFFIX);

  /** Classes and dates are left out as text, but may be saved as codes and numbers of days. */
  private static final Pattern CLASS_OR_DATE =
      Pattern.compile("labels?|class|target|cluster|(.* )?(date|datetime)|date .*");

  private static final Pattern UNIT = Pattern.compile("\\([^()]*\\)|\\[\\D[^\\[\\]]*]");
  private static final Pattern WORD_BREAK =
      Pattern.compile("[^\\p{L}\\d]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\d)");
  private static final int MAX_NAME_LENGTH = 80;

  private ColumnNames() {}

  public static boolean isId(String name) {
    return ID_AS_WRITTEN.matcher(name).matches() || ID.matcher(words(name)).matches();
  }

  public static boolean isLatitude(String name) {
    return LATITUDE.matcher(words(name)).matches();
  }

  public static boolean isLongitude(String name) {
    return LONGITUDE.matcher(words(name)).matches();
  }

  public static boolean latitudeAndLongitude(List<String> names) {
    return names.size() == 2 && isLatitude(names.get(0)) && isLongitude(names.get(1));
  }

  public static boolean longitudeAndLatitude(List<String> names) {
    return names.size() == 2 && isLongitude(names.get(0)) && isLatitude(names.get(1));
  }

  /**
   * Returns the given metric, or else haversine for latitude and longitude and L2 for all others.
   *
   * @param names the coordinates' names, or none
   * @param chosen whether the user gave their order
   * @throws IllegalArgumentException if the metric is haversine, and the names say that they are
   *     not degrees or do not say which is the latitude
   */
  public static Metric metric(List<String> names, Optional<Metric> given, boolean chosen) {
    Metric metric = given.orElse(latitudeAndLongitude(names) ? Metric.HAVERSINE : Metric.L2);
    if (metric.equals(Metric.HAVERSINE) && names.size() == 2) {
      checkAreDegrees(names, chosen);
    }
    return metric;
  }

  /**
   * Refuses two tables of places, each named latitude first, if only one counts an angle towards
   * the south or west. Within one table that is a mirror image, which keeps every distance.
   */
  public static void checkSameDirections(List<String> data, List<String> queries) {
    for (int axis = 0; axis < data.size(); axis++) {
      if (SOUTH_OR_WEST.matcher(data.get(axis)).find()
          != SOUTH_OR_WEST.matcher(queries.get(axis)).find()) {
        throw new IllegalArgumentException(
            "the data's '%s' and the queries' '%s' may count degrees in opposite directions; save both with north and east positive, and name them alike"
                .formatted(data.get(axis), queries.get(axis)));
      }
    }
  }

  private static void checkAreDegrees(List<String> names, boolean chosen) {
    if (names.stream().anyMatch(name -> RADIANS.matcher(name).find())) {
      throw new IllegalArgumentException(
          String.join(" and ", names) + " are in radians; save them in degrees for haversine");
    }
    if (!chosen
        && !isLatitude(names.get(0))
        && names.stream().noneMatch(name -> name.matches("\\d*"))) {
      throw new IllegalArgumentException(
          "the columns' names do not say which is the latitude; list it first, with --columns '%1$s,%2$s' or --columns '%2$s,%1$s'"
              .formatted(names.get(0), names.get(1)));
    }
  }

  /**
   * Returns the coordinates among some candidates, in the candidates' order: those named as axes,
   * or else all but the ids.
   *
   * @throws IllegalArgumentException if the names can be read in several ways
   */
  public static List<Integer> coordinates(List<String> names, List<Integer> candidates) {
    List<List<Integer>> axes = axes(names, candidates);
    List<List<Integer>> readings =
        new ArrayList<>(axes.isEmpty() ? withoutIds(names, candidates) : axes);
    // R calls the row numbers X when it reads its own file, and y is then often a response.
    if (axes.size() == 1 && names.contains("X") && names.contains("y")) {
      List<Integer> others = candidates.stream().filter(i -> !names.get(i).equals("X")).toList();
      if (others.size() > 1) {
        readings.add(others);
      }
    }
    if (readings.size() > 1) {
      throw new IllegalArgumentException(
          "its columns' names do not settle which are the coordinates; give "
              + readings.stream()
                  .limit(8)
                  .map(reading -> flag(names, reading))
                  .collect(Collectors.joining(" or ")));
    }
    return readings.get(0);
  }

  /**
   * Returns the candidates but ids: as one reading, or as two if some of them are classes or dates.
   */
  private static List<List<Integer>> withoutIds(List<String> names, List<Integer> candidates) {
    List<Integer> all = candidates.stream().filter(column -> !isId(names.get(column))).toList();
    List<Integer> sure =
        all.stream()
            .filter(column -> !CLASS_OR_DATE.matcher(words(names.get(column))).matches())
            .toList();
    return sure.isEmpty() || sure.equals(all) ? List.of(all) : List.of(sure, all);
  }

  /** Returns the first set of columns that is named as axes, or none. */
  public static List<Integer> firstAxes(List<String> names) {
    return axes(names, IntStream.range(0, names.size()).boxed().toList()).stream()
        .findFirst()
        .orElse(List.of());
  }

  /** Returns each set of candidates that is named as axes, in the candidates' order. */
  public static List<List<Integer>> axes(List<String> names, List<Integer> candidates) {
    List<String> words = names.stream().map(ColumnNames::words).toList();
    List<Integer> x = matching(X, words, candidates);
    List<Integer> y = matching(Y, words, candidates);
    List<Integer> z = matching(Z, words, candidates);
    List<Integer> fourth = matching(FOURTH_AXIS, words, candidates);
    List<Integer> height = z.isEmpty() ? matching(HEIGHT, words, candidates) : List.of();
    List<List<Integer>> readings = new ArrayList<>();
    addReadings(readings, z.isEmpty() ? List.of(x, y) : List.of(x, y, z), join(height, fourth));
    addReadings(
        readings,
        List.of(matching(LATITUDE, words, candidates), matching(LONGITUDE, words, candidates)),
        fourth);
    return readings.stream()
        .limit(16)
        .map(reading -> candidates.stream().filter(reading::contains).toList())
        .toList();
  }

  /** Returns the flag that chooses some columns: by name if that is short and clear. */
  public static String flag(List<String> names, List<Integer> columns) {
    if (columns.size() <= 8
        && columns.stream()
            .map(names::get)
            .allMatch(
                name ->
                    name.matches("\\p{L}[^,'\\p{Cntrl}]*")
                        && Collections.frequency(names, name) == 1)) {
      String list = columns.stream().map(names::get).collect(Collectors.joining(","));
      return "--columns " + (list.matches("[\\w.,]+") ? list : "'" + list + "'");
    }
    List<String> ranges = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= columns.size(); end++) {
      if (end == columns.size() || columns.get(end) != columns.get(end - 1) + 1) {
        int last = columns.get(end - 1) + 1;
        ranges.add(end - start == 1 ? "" + last : (columns.get(start) + 1) + "-" + last);
        start = end;
      }
    }
    return "--columns " + String.join(",", ranges);
  }

  /**
   * Adds a reading if every axis has a column, and more if an axis has several or if other columns
   * may be axes too.
   */
  private static void addReadings(
      List<List<Integer>> readings, List<List<Integer>> columnsOfAxes, List<Integer> doubtful) {
    if (columnsOfAxes.stream().anyMatch(List::isEmpty)) {
      return;
    }
    int count = columnsOfAxes.stream().mapToInt(List::size).max().orElse(0);
    IntStream.range(0, count)
        .mapToObj(
            i ->
                columnsOfAxes.stream().map(each -> each.get(Math.min(i, each.size() - 1))).toList())
        .forEach(
            reading -> {
              readings.add(reading);
              if (!doubtful.isEmpty()) {
                readings.add(join(reading, doubtful));
              }
            });
  }

  /** Matches the {@link #words} of x, POINT_X, x_coord and X_m. */
  private static Pattern axis(String letter) {
    return Pattern.compile(
        "((point|pos|position|coord) )?" + letter + "( ?coord(inate)?)?" + LENGTH_SUFFIX);
  }

  private static List<Integer> matching(Pattern name, List<String> words, List<Integer> columns) {
    return columns.stream().filter(column -> name.matcher(words.get(column)).matches()).toList();
  }

  private static List<Integer> join(List<Integer> first, List<Integer> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Returns a name's words in lower case, without a unit: "stopLat (deg)" gives "stop lat". */
  private static String words(String name) {
    if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
      return "";
    }
    String bare = UNIT.matcher(name).replaceAll(" ");
    return WORD_BREAK.matcher(bare).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
  }
}
