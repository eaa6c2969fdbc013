#include <chrono>
#include <cstdio>
#include <filesystem>
#include <iostream>
#include <map>
#include <mutex>
#include <thread>

volatile int n = 27;

std::map<std::string, double> timings{{"start", 0}};
std::mutex lock;

static int steps_to_one(long x) { return x == 1 ? 0 : 1 + steps_to_one(x % 2 ? 3 * x + 1 : x / 2); }

void time_on_the_host() try {
  const auto start = std::chrono::steady_clock::now();
  std::thread([] { std::cout << steps_to_one(n) << std::filesystem::current_path(); }).join();
  const std::lock_guard<std::mutex> guard(lock);
  timings["steps"] = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
} catch (const std::exception &error) {
  std::cerr << error.what();
}

int main() {
  const std::chrono::minutes spent(steps_to_one(n));
  printf("%ld %ld\n", long(std::chrono::floor<std::chrono::hours>(spent).count()),
         long(std::chrono::milliseconds(spent).count()));
  return 0;
}
