package dev.nearbench.io.internal.read;

import java.util.Optional;

/**
 * Formats that hold points but have no reader. Read as text, they would give a misleading error.
 */
final class UnreadFormats {
  private UnreadFormats() {}

  /** Returns the name of a suffix's format and a way to convert it, if it is one of these. */
  static Optional<String> conversion(String suffix) {
    return Optional.ofNullable(
        switch (suffix) {
          case "e57" -> "E57; convert it with: pdal translate in.e57 out.las";
          case "rcp", "rcs", "fls", "ptx" ->
              "a scanner's own format; export LAS or PLY from its software, or from CloudCompare";
          case "bag", "mcap" -> "ROS bags; export a cloud as PCD, as pcl_ros's bag_to_pcd does";
          case "stl", "glb", "gltf", "fbx", "dae", "3mf", "3ds" ->
              "this mesh format; save it as PLY, with MeshLab or Blender";
          case "vtk", "vtp", "vtu" -> "VTK; save it as PLY or CSV, with ParaView";
          case "arrow", "feather", "ipc" ->
              "Arrow or Feather; convert it with pandas.read_feather(path).to_parquet('out.parquet')";
          case "orc" -> "ORC; convert it with pandas.read_orc(path).to_parquet('out.parquet')";
          case "avro" -> "Avro; save it as Parquet or CSV";
          case "xlsx", "xlsm", "xlsb", "xls", "ods", "numbers" ->
              "spreadsheets; save the sheet as CSV";
          case "shp", "shx", "dbf", "geojson", "gpkg", "fgb", "kml", "kmz", "gpx", "gml" ->
              "shapefiles, GeoJSON or other GIS layers; convert it with: ogr2ogr -lco GEOMETRY=AS_XY out.csv in."
                  + suffix;
          case "json", "jsonl", "ndjson" ->
              "JSON; load it with pandas.read_json, and save it with to_parquet";
          case "sqlite", "sqlite3", "db", "duckdb" -> "databases; export a table as CSV or Parquet";
          case "mat" ->
              "MATLAB's files; convert it with numpy.save('out.npy', scipy.io.loadmat(path)[name])";
          case "rds", "rda", "rdata" -> "R's files; save it with write.csv";
          case "nc" -> "NetCDF; open it with xarray, and save a variable with numpy.save";
          case "pkl", "pickle", "joblib" ->
              "pickles, which can run code; if you trust it, load it in Python and save the array with numpy.save";
          case "pt", "pth" ->
              "PyTorch's files; load it with torch.load, and save a tensor with numpy.save";
          case "safetensors" ->
              "safetensors; convert it with numpy.save('out.npy', safetensors.numpy.load_file(path)[name])";
          case "zip", "tar", "tgz", "7z", "rar", "bz2", "xz", "zst", "lz4" ->
              "archives, or any compression but gzip; unpack it";
          default -> null;
        });
  }
}
