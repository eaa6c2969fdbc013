// Joins the user's OpenCL C files to each other, and to the C that they call.
#include "support/edits.hpp"
#include "targets/common/file_programs.hpp"

namespace oclcc {
namespace {

/// One program has one scope, so the files' own names must be kept apart: a definition that an earlier file has word
/// for word is left out, and another of the same name is renamed.
class Joiner {
public:
  Joiner(const Reading &reading, const Wrappers &wrappers, Bridge &bridge)
      : reading_(reading), wrappers_(wrappers), bridge_(bridge) {}

  void add(const Object &object, const format::Unit &unit) {
    std::vector<Edit> edits;
    std::set<std::string> own_names;
    for (const format::Declaration &declaration : unit.declarations) {
      if (hashes_.count(declaration.hash))
        edits.push_back({declaration.begin, declaration.end - declaration.begin, ""});
      else
        own_names.insert(declaration.private_names.begin(), declaration.private_names.end());
    }
    for (const format::Declaration &declaration : unit.declarations)
      if (!declaration.hash.empty()) hashes_.insert(declaration.hash);
    std::string definitions, undefinitions;
    for (const Shim &shim : wrappers_.shims()) {
      if (shim.caller != &unit) continue;
      own_names.insert(shim.declaration->name);
      definitions += "\n" + shim.declaration->head +
                     (needs_hidden(object, shim.declaration->name)
                          ? (shim.declaration->parameters.empty() ? "" : ", ") + bridge_.hidden_parameter
                      : shim.declaration->parameters.empty() ? "void"
                                                             : "") +
                     ") {\n" + bridge_.call(shim) + "}\n";
    }
    for (const std::string &name : own_names) {
      const unsigned earlier = names_[name]++;
      if (earlier == 0) continue;
      text += "#define " + name + " " + name + "_oclkit" + std::to_string(earlier) + "\n";
      undefinitions += "#undef " + name + "\n";
    }
    append_range(edits, site_edits(object, unit));
    text += edited(object.blobs[unit.text], std::move(edits));
    text += "\n" + definitions + undefinitions + end_pragmas(object.blobs[unit.text]);
  }

  std::string text;

private:
  bool needs_hidden(const Object &object, StringRef function) const {
    return !wrappers_.shims().empty() && any_of(wrappers_.reach(reading_, object, function).shims,
                                                [&](const Shim *shim) { return bridge_.needs_hidden(*shim); });
  }

  std::vector<Edit> site_edits(const Object &object, const format::Unit &unit) const {
    std::vector<Edit> edits;
    for (const format::Site &site : unit.sites) {
      if (site.kind == format::Site::Kind::inline_) {
        // C99 would want a second definition somewhere, for calls that are not inlined.
        edits.push_back({site.offset, 0, "static "});
      } else if (needs_hidden(object, site.function)) {
        const bool is_call = site.kind == format::Site::Kind::arguments;
        edits.push_back({site.offset, site.length,
                         (site.empty ? "" : ", ") + (is_call ? bridge_.hidden_argument : bridge_.hidden_parameter)});
      }
    }
    return edits;
  }

  const Reading &reading_;
  const Wrappers &wrappers_;
  Bridge &bridge_;
  StringSet<> hashes_;
  StringMap<unsigned> names_;
};

} // namespace

std::string join_opencl(const Reading &reading, const Wrappers &wrappers, Bridge &bridge) {
  Joiner joiner(reading, wrappers, bridge);
  for (const auto &[object, unit] : reading.files) joiner.add(*object, *unit);
  return joiner.text;
}

} // namespace oclcc
