#include <cstdio>
#include <vector>

volatile int n = 12;

using Graph = std::vector<std::vector<int>>;

static std::vector<int> distances(Graph graph, int from) {
  std::vector<int> distance(graph.size(), -1), waiting{from};
  distance[from] = 0;
  for (std::size_t next = 0; next < waiting.size(); next++)
    for (int to : graph.at(waiting[next]))
      if (distance[to] < 0) distance[to] = distance[waiting[next]] + 1, waiting.push_back(to);
  return distance;
}

int main() {
  Graph graph;
  for (int i = 0; i < n; i++) graph.push_back({(i * 5 + 1) % n, i / 2});
  graph.insert(graph.begin() + 3, std::vector<int>(n / 4, n - 1));
  std::vector<Graph> tables(2, Graph(1));
  for (int from = 0; from < n; from += 3) tables[from % 2].emplace_back(distances(graph, from));
  tables[0].erase(tables[0].begin());
  for (const Graph &table : tables)
    for (const auto &row : table) {
      for (int x : row) printf("%d ", x);
      printf("\n");
    }
  return 0;
}
