#include "programs/syntax.hpp"

#include "process/files.hpp"
#include "process/words.hpp"
#include "programs/cache.hpp"
#include "programs/oclcc.hpp"

namespace oclkit::core {

void check_syntax(const Recipe &recipe) {
  const DriverSource source = resolve_includes(recipe.inputs, recipe.options);
  const std::string key = cache_key({"syntax", source.options, source.text});
  if ((source.self_contained && cache_load(key)) || find_oclcc().empty()) return;
  const Scratch scratch;
  const std::string path = scratch.path() + "/source.cl";
  write_file(path, source.text);
  std::vector<std::string> arguments = split_options(source.options);
  arguments.insert(arguments.end(), {"-c", path, "-o", scratch.path() + "/source.o"});
  run_oclcc(std::move(arguments), scratch, source.name);
  if (source.self_contained && cache_stores()) cache_store(key, {"accepted"});
}

} // namespace oclkit::core
