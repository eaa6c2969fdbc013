#include <cctype>
#include <cstdio>
#include <string>
#include <vector>

volatile int n = 1234;

int main() {
  std::string text = "pack my box with " + std::to_string(n) + " dozen jugs";
  text.replace(text.find("box"), 3, "rather large crate")
      .insert(0, 2, '>')
      .append(" at ")
      .append(std::to_string(n / 16.0));
  std::vector<std::string> words(1);
  for (char c : text)
    if (std::isspace(c))
      words.emplace_back();
    else
      words.back() += char(std::toupper(c));
  std::string joined;
  for (const std::string &word : words) joined = word < "M" ? word + "-" + joined : joined + word.substr(1);
  printf("%s\n%s\n", text.c_str(), joined.c_str());
  printf("%d %g %zu\n", std::stoi(words[6]) + 1, std::stod(words.back()) * 2, joined.rfind('-'));
  return 0;
}
