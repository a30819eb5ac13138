package dev.nearbench.io.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.text.ColumnNames;
import dev.nearbench.io.PointFiles;
import dev.nearbench.io.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which columns are coordinates, and which rows are points. A ~ stands for a line's end. */
class ColumnRulesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,x,y~1,1.5,2.5~2,3.5,4.5",
        "Unnamed: 0,x,y~0,1.5,2.5~1,3.5,4.5",
        "Unnamed: 0.1,Unnamed: 0,a,b~0,0,1.5,2.5~1,1,3.5,4.5",
        "index,a,b,StationID~7,1.5,2.5,90~3,3.5,4.5,12",
        "No.,a,b,user_id,OBJECTID~7,1.5,2.5,90,1~3,3.5,4.5,12,2",
        "#,a,b~1,1.5,2.5~2,3.5,4.5",
        "NO,uv_index~1.5,2.5~3.5,4.5",
        "X (m),Y (m),intensity,share~1.5,2.5,90,5%~3.5,4.5,12,7%",
        "x,y,t~1.5,2.5,noon~3.5,4.5,night",
        "pop,Latitude,Longitude,elevation~9,1.5,2.5,70~8,3.5,4.5,60",
        "lon,lat~2.5,1.5~4.5,3.5",
        "LNG;LAT~2,5;1,5~4,5;3,5",
        "long,lat~2.5,1.5~4.5,3.5",
        "stop_code,stop_lon,stop_lat~1,2.5,1.5~2,4.5,3.5",
        "year,decimalLongitude,decimalLatitude~1,2.5,1.5~2,4.5,3.5",
        "longitude_deg,Latitude (°N)~2.5,1.5~4.5,3.5",
        "long_accel,lat_accel~1.5,2.5~3.5,4.5",
        "code,when,a,b~00M,12:30,1.5,2.5~3rd,2024-05-01,3.5,4.5",
        "name,x,y~A,1.5,2.5~B,3.5,4.5~Total,5,7",
        "name,x,y~A,1.5,2.5~B,3.5,4.5~,,~Grand Total:,,7~Average,2.5,3.5~",
        "id,x,y~1,1.5,2.5~2,3.5,4.5~TOTAL,5.0,7.0",
        "1.5,2.5~3.5,4.5~Total,7",
        "name,x,y~Total,1.5,2.5~Shell,3.5,4.5",
        "0,1,label~1.5,2.5,a~3.5,4.5,a",
        "0.0,1.0,label~1.5,2.5,a~3.5,4.5,b",
        ",0,1,label~0,1.5,2.5,a~1,3.5,4.5,b",
        "Unnamed: 0,0,1~0,1.5,2.5~1,3.5,4.5",
        "\"lat\" \"lon\"~\"13\" 1.5 2.5~\"15\" 3.5 4.5",
        "lat\tlon~13\t1.5\t2.5~15\t3.5\t4.5",
        "Lon (deg)  Lat (deg)~2.5 1.5~4.5 3.5",
        "# X [m] Y [m] Intensity~1.5 2.5 90~3.5 4.5 12",
        "time,longitude,latitude,sst~UTC,degrees_east,degrees_north,K~noon,2.5,1.5,9~night,4.5,3.5,8",
        "#STN LON LAT~#text deg deg~A1 2.5 1.5~A2 4.5 3.5",
        "id,a,b~count,m,m~7,1.5,2.5~3,3.5,4.5",
        "phone\tlat\tlon~+33 1 58 84 81 54\t1.5\t2.5~+33 1 65 25 12 32\t3.5\t4.5",
        "OID_,ORIG_FID,stationid,Point,a,b~5,5,5,5,1.5,2.5~9,9,9,9,3.5,4.5",
        "POINT_X,POINT_Y,Shape_Area~1.5,2.5,90~3.5,4.5,12",
        "INTPTLONG,INTPTLAT,ALAND~2.5,1.5,90~4.5,3.5,12",
        "Scan in x and y~1.5 2.5~3.5 4.5",
        "name 0 1~a 1.5 2.5~b 3.5 4.5"
      })
  void theCoordinatesAreFound(String lines) throws IOException {
    Points points = PointFiles.read(write("a.csv", lines));
    assertThat(points.dim()).isEqualTo(2);
    assertThat(points.toDoubleArray()).containsExactly(1.5, 2.5, 3.5, 4.5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x,y,z,w~1,2,3,4|--columns x,y,z or --columns x,y,z,w",
        "t,x,y~1,2,3|--columns x,y or --columns t,x,y",
        "x,y,elevation~1,2,3|--columns x,y or --columns x,y,elevation",
        "x_m,y_m,depth_m~1,2,3|--columns x_m,y_m or --columns x_m,y_m,depth_m",
        "lat,lon,t~1,2,3|--columns lat,lon or --columns lat,lon,t",
        "x,y,lat,lon~1,2,3,4|--columns x,y or --columns lat,lon",
        "from lat,from lon,to_lat,to_lon~1,2,3,4|--columns 'from lat,from lon' or --columns to_lat,to_lon",
        "date,a,b~45293,2,3|--columns a,b or --columns date,a,b",
        "0,1,label~1.5,2.5,0~3.5,4.5,1|--columns 1-2 or --columns 1-3",
        "x,y,x,y~1,2,3,4|--columns 1-2 or --columns 3-4",
        "lat,lon~1.5,west~2.5,east|line 2, column 2 is 'west'",
        "Station Name Lon Lat~Oslo 10 60~Moss 11 59|line 1 names Lon, Lat, but has 4 words for 3",
        "name,RA,Dec,Vmag~a,11 30 57.03,+00 08 56.92,2.8~b,20 25 49.6,-06 24 32.9,0.2|column 3 is '+00",
        "RA,Dec,Vmag~20:25:01.53,+02:10:44.97,0.7~22:18:15.3,+16:44:21.5,0.8|column 2 is '+02",
        "WKT,pop~POINT (10 60),5~POINT (11 60),9|a column of its own, or leave this one out with --columns pop",
        "at,pop~\"60, 10\",5~\"61, 10\",9|column 1 is '60, 10'",
        "id,emb,tokens~1,\"[0.1, 0.2]\",5~2,\"[0.3, 0.2]\",9|column 2 is '[0.1, 0.2]'",
        "X,a,y~1,2.5,3.5~2,4.5,5.5|--columns X,y or --columns a,y",
        "ITEM: TIMESTEP~0~ITEM: NUMBER OF ATOMS~3|LAMMPS",
        "id,name~1,a|no column of numbers",
        "0~0.25~0.75~5.5|--header if it is a header, or --no-header",
        "0,1,2~5,3,8~4,4,1|--header if it is a header, or --no-header",
        "A,0,1~B,2.5,3.5~C,1.5,1.5|--header if it is a header, or --no-header",
        "name,x,y~A,1,2~B,3,4~Total,2,3|line 4 is named 'Total', but does not add up",
        "name,x,y~A,1,2~B,3,4~Subtotal,4,6~C,5,6|line 4 totals the rows above",
        "(1.5),(2.5)~3.5,4.5~5.5,6.5|line 1, column 1 is '(1.5)'",
        "name a b~A 1 2~# 3 4~B 5 6|line 3 starts with #"
      })
  void whatTheRulesCannotDecideIsRefused(String lines, String complaint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFiles.read(write("a.csv", lines)))
        .withMessageContainingAll("a.csv", complaint);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(89.23)",
        "12.5%",
        "12 %",
        "$1,200",
        "-$5",
        "12,50 €",
        "USD 12.50",
        "89.23W",
        "W 89.23",
        "89.23°",
        "89°14'04.2\"W",
        "12.5 km",
        "12km",
        "1'234.5",
        "1,23,456.7",
        "89.23-",
        "–89.23",
        "<0.5",
        "1.0D+03",
        "'12.5"
      })
  void aNumberInAFormThatIsNotReadIsNeverDroppedAsText(String number) throws IOException {
    Path file = write("a.tsv", "a\tb~31.9\t" + number + "~30.6\t" + number);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFiles.read(file))
        .withMessageContainingAll("line 2, column 2", "save numbers plainly");
    assertThat(PointFile.read(file, new Columns("a")).points().toDoubleArray())
        .containsExactly(31.9, 30.6);
  }

  @Test
  void haversineNeedsDegreesAndAKnownOrder() throws IOException {
    Optional<Metric> haversine = Optional.of(Metric.HAVERSINE);
    PointFile flat = PointFile.read(write("a.csv", "X,Y~10,60"), new Columns(""));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Dataset.metricFor(flat, new Columns(""), haversine))
        .withMessageContaining("--columns 'X,Y' or --columns 'Y,X'");
    assertThat(Dataset.metricFor(flat, new Columns("X,Y"), haversine)).isEqualTo(Metric.HAVERSINE);
    PointFile radians = PointFile.read(write("b.csv", "lat (rad),lon_rad~1,0.5"), new Columns(""));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Dataset.metricFor(radians, new Columns(""), Optional.empty()))
        .withMessageContaining("in radians");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFiles.defaultMetric(radians.annotated()))
        .withMessageContaining("in radians");
  }

  @Test
  void degreesWestAreNotMatchedWithDegreesEast() throws IOException {
    for (String name : List.of("Longitude (W)", "lon_w", "Longitude (°W)", "long west")) {
      Path west = write("west.csv", "Latitude (N)," + name + "~40.7,74.0~34.1,118.2");
      Path east = write("east.csv", "lon,lat~-73.9,40.8");
      Points data = PointFiles.read(west);
      assertThat(PointFiles.readQueries(west, data).size()).isEqualTo(2);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> PointFiles.readQueries(east, data))
          .withMessageContaining(name)
          .withMessageContaining("opposite directions");
    }
  }

  @Test
  void theFlagsSettleAFirstLineOfNumbers() throws IOException {
    Path file = write("a.csv", "0~0.25~0.75");
    assertThat(PointFiles.read(file, ReadOptions.defaults().withHeader(true)).toDoubleArray())
        .containsExactly(0.25, 0.75);
    assertThat(PointFiles.read(file, ReadOptions.defaults().withoutHeader()).toDoubleArray())
        .containsExactly(0, 0.25, 0.75);
    assertThat(PointFiles.read(write("b.csv", "0,1,a~1.5,2.5,a~3.5,4.5,b")).size()).isEqualTo(3);
  }

  @Test
  void anUnnamedColumnThatCountsUpThroughDozensOfRowsIsAmbiguous() throws IOException {
    IntFunction<String> row = i -> i * 7 % 11 + "\t" + i * 5 % 13 + "\t" + (100_001 + i + i / 9);
    Path file = write("a.tsv", rows(40, row));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFiles.read(file))
        .withMessageContainingAll("column 3", "--columns 1-2 to leave", "--columns 1-3 if");
    assertThat(PointFile.read(file, new Columns("1-3")).points().dim()).isEqualTo(3);
    assertThat(PointFile.read(file, new Columns("").withLabel("3")).points().dim()).isEqualTo(2);
    Points few = PointFiles.read(write("few.tsv", rows(10, row)));
    assertThat(PointFiles.readQueries(file, few).dim()).isEqualTo(3);
    assertThat(PointFiles.read(write("named.tsv", "a\tb\tyear~" + rows(40, row))).dim())
        .isEqualTo(3);
    assertThat(PointFiles.read(write("line.txt", rows(40, Integer::toString))).size())
        .isEqualTo(40);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFiles.read(write("a.xyz", rows(40, i -> i + " 0.5 0.5 0.5"))))
        .withMessageContaining("--columns 2-4 to leave");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "name,latitude,longitude~a,60,25|name,lon,lat~q,26,61|''",
        "lon,lat~25,60|Latitude,Longitude,pop~61,26,9|''",
        "latitude,longitude~60,25|lng,lat~26,61|longitude,latitude",
        "lat,lon~60,25|lon,lat~26,61|2,1",
        "lat,lon~60,25|61,26|''",
        "lon,lat~25,60|26,61|''",
        "lon,lat~25,60|26,61|2,1",
        "lon,lat~25,60|x,y~26,61|1,2"
      })
  void latitudeComesFirstInBothFiles(String data, String queries, String columns)
      throws IOException {
    Dataset read = load(data, queries, columns);
    assertThat(ColumnNames.latitudeAndLongitude(read.data().names())).isTrue();
    assertThat(read.data().points().toDoubleArray()).containsExactly(60, 25);
    assertThat(read.queries().orElseThrow().toDoubleArray()).containsExactly(61, 26);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"lat,lon~60,25|x,y~26,61", "x,y~25,60|lat,lon~61,26", "25,60|lon,lat~26,61"})
  void latitudeInOnlyOneFileIsNotMatchedByGuess(String data, String queries) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> load(data, queries, ""))
        .withMessageContaining("name latitude and longitude in both");
  }

  @Test
  void unnamedQueriesForPlacesInMemoryMustSayWhichIsLatitude() throws IOException {
    Points data = PointFiles.read(write("a.csv", "lon,lat~25,60"));
    Path queries = write("q.csv", "26,61");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFiles.readQueries(queries, data))
        .withMessageContaining("--columns 1,2 or --columns 2,1");
    assertThat(
            PointFiles.readQueries(queries, data, ReadOptions.defaults().withColumns("2,1"))
                .toDoubleArray())
        .containsExactly(61, 26);
  }

  @Test
  void pairsKeepTheirIds() throws IOException {
    Path file = write("d.csv", "from_id,to_id,km~1,2,0.5~1,3,2~2,3,1.5");
    assertThat(PointFiles.readDistances(file).distance(2, 1)).isEqualTo(1.5f);
  }

  @Test
  void aLabelIsKeptAsTextAndIsNoCoordinate() throws IOException {
    Path file = write("a.csv", "zip,a,b,name~01234,1,2,\"Smith, J\"~,,,~99501,3,4,−x");
    PointFile zips = PointFile.read(file, new Columns("").withLabel("ZIP"));
    assertThat(zips.names()).containsExactly("a", "b");
    assertThat(zips.metadata().labels()).containsExactly("01234", "99501");
    assertThat(PointFile.read(file, new Columns("a,b").withLabel("4")).labels())
        .containsExactly("Smith, J", "−x");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFile.read(file, new Columns("a,b").withLabel("a")))
        .withMessageContaining("both the label and a coordinate");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                PointFile.read(
                    Path.of("src/test/resources/formats/good.fvecs"),
                    new Columns("").withLabel("1")))
        .withMessageContaining("no column of labels");
  }

  private Dataset load(String data, String queries, String columns) throws IOException {
    return Dataset.load(
        write("a.csv", data),
        Optional.of(write("q.csv", queries)),
        new Columns(columns),
        Optional.empty(),
        note -> {});
  }

  private static String rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("~"));
  }

  private Path write(String name, String lines) throws IOException {
    return Files.writeString(folder.resolve(name), lines.replace('~', '\n'));
  }
}
