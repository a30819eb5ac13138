// Approximate kNN: sorts the points by the sum of their coordinates, and compares a query with the
// `window` points nearest to it in that order. Build it with: g++ -O3 -o projection projection.cpp
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <map>
#include <numeric>
#include <string>
#include <vector>

using Settings = std::map<std::string, std::string>;
using Clock = std::chrono::steady_clock;
using Entry = std::pair<float, int32_t>;

struct Index {
  size_t dim = 0;
  std::vector<float> points;
  std::vector<Entry> order;

  float key(const float* point) const { return std::accumulate(point, point + dim, 0.0f); }

  void build() {
    order.clear();
    for (size_t id = 0; id < points.size() / dim; id++) {
      order.emplace_back(key(&points[id * dim]), id);
    }
    std::sort(order.begin(), order.end());
  }

  // Writes up to k ids, and leaves the rest of the row as it is.
  void search(const float* query, size_t k, size_t window, int32_t* ids) const {
    window = std::min(window, order.size());
    size_t place =
        std::lower_bound(order.begin(), order.end(), Entry(key(query), 0)) - order.begin();
    size_t first = std::min(place - std::min(place, window / 2), order.size() - window);
    std::vector<Entry> scored;
    for (size_t i = first; i < first + window; i++) {
      const float* point = &points[order[i].second * dim];
      float score = 0;
      for (size_t j = 0; j < dim; j++) {
        score += (query[j] - point[j]) * (query[j] - point[j]);
      }
      scored.emplace_back(score, order[i].second);
    }
    k = std::min(k, window);
    std::partial_sort(scored.begin(), scored.begin() + k, scored.end());
    for (size_t rank = 0; rank < k; rank++) {
      ids[rank] = scored[rank].second;
    }
  }
};

std::ostream& reply() { return std::cout << "nearbench: "; }

void reply_time(Clock::time_point start) {
  double ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  reply() << "ms " << ms << '\n';
}

std::vector<float> read_floats(const std::string& path, size_t count) {
  std::vector<float> values(count);
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(values.data()), 4 * count);
  return values;
}

void describe() {
  reply() << "name projection\n";
  reply() << "metric l2\n";
  reply() << "search-parameter window 100\n";
  reply() << "effort window\n";
}

void build(Index& index, Settings& given) {
  index.dim = std::stoul(given["dim"]);
  index.points = read_floats(given["data"], std::stoul(given["n"]) * index.dim);
  auto start = Clock::now();
  index.build();
  reply_time(start);
  reply() << "bytes " << 4 * index.points.size() + sizeof(Entry) * index.order.size() << '\n';
}

void search(const Index& index, Settings& given) {
  size_t count = std::stoul(given["count"]);
  size_t batch = std::stoul(given["batch"]);
  size_t k = std::stoul(given["k"]);
  size_t window = std::stoul(given["parameter window"]);
  std::vector<float> queries = read_floats(given["queries"], count * index.dim);
  std::vector<int32_t> ids(count * k, -1);
  for (size_t first = 0; first < count; first += batch) {
    auto start = Clock::now();
    for (size_t query = first; query < std::min(count, first + batch); query++) {
      index.search(&queries[query * index.dim], k, window, &ids[query * k]);
    }
    reply_time(start);
  }
  std::ofstream(given["ids"], std::ios::binary)
      .write(reinterpret_cast<char*>(ids.data()), 4 * ids.size());
}

int main() {
  Index index;
  Settings given;
  for (std::string line; std::getline(std::cin, line);) {
    // A setting is a key and a value, and a command is one word. A parameter's key is two words.
    size_t space = line.find(' ', line.rfind("parameter ", 0) == 0 ? sizeof("parameter") : 0);
    if (space != std::string::npos) {
      given[line.substr(0, space)] = line.substr(space + 1);
      continue;
    }
    if (line == "describe") {
      describe();
    } else if (line == "build") {
      build(index, given);
    } else {
      search(index, given);
    }
    reply() << "done" << std::endl;
  }
}
