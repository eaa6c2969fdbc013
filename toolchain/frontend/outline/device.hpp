// The file for flang: the modules' declarations, the procedures that a device may call, and the kernels. Whatever of
// those depends on a module that only gfortran has is left out.
#pragma once

#include "frontend/outline/host.hpp"

namespace oclcc::outline {

/// What a procedure that is only for the host stops with.
constexpr const char *stub_message = "oclkit: only for the host";

class DeviceFile {
public:
  /// With `keeps_pure`, each pure procedure counts as one for the device.
  DeviceFile(const File &file, HostFile &host, bool keeps_pure);

  /// Has flang check it, and leaves out what that cannot read. Returns false if no more can be left out.
  bool prune();
  /// Whether it has anything that a link may need.
  bool has_code() const { return has_code_; }
  std::string text() const;

  Errors errors; ///< those that `prune` has left

private:
  /// One statement, and what a mistake in it leads to.
  struct Piece {
    enum Remedy : std::uint8_t { none, drop, drop_group, replace_component, make_stub };

    Code statements; ///< several, once its list is split
    Remedy remedy = drop;
    size_t first = 0, last = 0; ///< the pieces of its group
    /// Those of the body of its procedure, if that is for the device and could not be trusted without this one.
    std::pair<size_t, size_t> body{};
    bool is_new = false;   ///< flang has not yet seen the parts of its list
    size_t list_start = 0; ///< in its text; 0 if it has no list
  };

  void find_procedures(HostFile &host, bool keeps_pure);
  void add_lines(const Node &node, Piece::Remedy remedy);
  void add_line(size_t line, Piece::Remedy remedy, const Node *statement = nullptr);
  void add_code(const Code &code, Piece::Remedy remedy);
  void add_declaration(const Node &node);
  void add_declarations(const Node &unit);
  void add_procedure(const Node &node);
  void add_kernel(const Kernel &kernel);
  void group(size_t first, Piece::Remedy remedy);
  bool mend(size_t position, size_t part);

  const File &file_;
  StringSet<> wanted_;
  std::vector<Piece> pieces_;
  bool has_code_ = false;
};

} // namespace oclcc::outline
