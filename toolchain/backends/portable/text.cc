#include "backends/portable/text.hpp"

#include "backends/portable/options.hpp"

namespace oclcc::portable {
namespace {

struct Edit {
  std::uint64_t offset, length;
  std::string text;
};

/// One program has one scope, so the files' own names must be kept apart: a definition that an earlier file has word
/// for word is left out, and another of the same name is renamed.
class Joiner {
public:
  Joiner(const device::Wrappers &wrappers, const Binding &binding) : wrappers_(wrappers), binding_(binding) {}

  void add(const Object &object) {
    std::vector<Edit> edits = site_edits(object);
    std::set<std::string> own_names;
    for (const format::Declaration &declaration : object.unit.declarations) {
      if (hashes_.count(declaration.hash))
        edits.push_back({declaration.begin, declaration.end - declaration.begin, ""});
      else
        own_names.insert(declaration.private_names.begin(), declaration.private_names.end());
    }
    for (const format::Declaration &declaration : object.unit.declarations)
      if (!declaration.hash.empty()) hashes_.insert(declaration.hash);
    std::string definitions, undefinitions;
    for (const device::Shim &shim : wrappers_.shims()) {
      if (shim.caller != &object) continue;
      own_names.insert(shim.declaration->name);
      definitions += "\n" + shim.declaration->head +
                     (needs_hidden(object, shim.declaration->name)
                          ? (shim.declaration->parameters.empty() ? "" : ", ") + binding_.hidden_parameters
                      : shim.declaration->parameters.empty() ? "void"
                                                             : "") +
                     ") {\n" + binding_.body(shim) + "}\n";
    }
    for (const std::string &name : own_names) {
      const unsigned earlier = names_[name]++;
      if (earlier == 0) continue;
      text += "#define " + name + " " + name + "_oclkit" + std::to_string(earlier) + "\n";
      undefinitions += "#undef " + name + "\n";
    }
    apply(object.blobs[object.unit.text], std::move(edits));
    text += "\n" + definitions + undefinitions + end_pragmas(object.blobs[object.unit.text]);
  }

  std::string text;

private:
  bool needs_hidden(const Object &object, StringRef function) const {
    return any_of(wrappers_.shims_of(object, function),
                  [&](const device::Shim *shim) { return binding_.needs_hidden(*shim); });
  }

  std::vector<Edit> site_edits(const Object &object) const {
    std::vector<Edit> edits;
    for (const format::Site &site : object.unit.sites) {
      if (site.kind == format::Site::Kind::inline_) {
        // C99 would want a second definition somewhere, for calls that are not inlined.
        edits.push_back({site.offset, 0, "static "});
      } else if (needs_hidden(object, site.function)) {
        const bool is_call = site.kind == format::Site::Kind::arguments;
        edits.push_back(
            {site.offset, site.length,
             (site.empty ? "" : ", ") + (is_call ? binding_.hidden_arguments : binding_.hidden_parameters)});
      }
    }
    return edits;
  }

  void apply(StringRef source, std::vector<Edit> edits) {
    // A removal comes before the edits inside it, which are then passed over.
    stable_sort(edits, [](const Edit &a, const Edit &b) {
      return std::pair(a.offset, b.length) < std::pair(b.offset, a.length);
    });
    std::uint64_t done = 0;
    for (const Edit &edit : edits) {
      if (edit.offset < done) continue;
      text += source.slice(done, edit.offset).str() + edit.text;
      done = edit.offset + edit.length;
      text.append(source.slice(edit.offset, done).count('\n'), '\n');
    }
    text += source.drop_front(done);
  }

  const device::Wrappers &wrappers_;
  const Binding &binding_;
  StringSet<> hashes_;
  StringMap<unsigned> names_;
};

} // namespace

std::string join_opencl(const Object &object, const device::Wrappers &wrappers, const Binding &binding) {
  Joiner joiner(wrappers, binding);
  for (const Object *file : wrappers.files_of(object)) joiner.add(*file);
  return joiner.text;
}

std::string options_for(const Defined<format::Function> &kernel, const device::Wrappers &wrappers, bool has_strict_c) {
  const auto files = map_to_vector(wrappers.files_of(*kernel.object), [](const Object *file) { return &file->unit; });
  return program_options(files, wrappers.reach(*kernel.object, kernel.symbol->name).files.getArrayRef(), has_strict_c);
}

} // namespace oclcc::portable
