#include "programs/syntax.hpp"

#include "programs/cache.hpp"
#include "programs/oclcc.hpp"

namespace oclkit::core {

void check_syntax(const Recipe &recipe) {
  const DriverSource source = resolve_includes(recipe.inputs, recipe.options);
  const std::string key = cache_key({"syntax", source.options, source.text});
  if ((source.self_contained && cache_load(key)) || find_oclcc().empty()) return;
  compile_source(source, {"-c"});
  if (source.self_contained) cache_store(key, {"accepted"});
}

} // namespace oclkit::core
