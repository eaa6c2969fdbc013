// Includes OpenCL-CLHPP with a cl::Program that takes sources and binaries both ways: as (pointer, length) pairs, like
// cl.hpp, and as containers, like cl2.hpp. CLHPP's own switch gives one or the other, and programs mix the headers.
#ifndef OCLWRAPPER_PROGRAM_H
#define OCLWRAPPER_PROGRAM_H

#define Program BasicProgram
#include <CL/opencl.hpp>
#undef Program

namespace cl {
namespace detail {

/// A container, or, if `first` is set, a pair that points to the program's own memory.
template <class Container, class Pointer> struct ProgramPiece : Container {
  ProgramPiece() {}
  template <class Whole, class = typename std::enable_if<std::is_convertible<Whole, Container>::value>::type>
  ProgramPiece(const Whole &whole) : Container(whole) {}
  template <class Data, class Length>
  ProgramPiece(const std::pair<Data, Length> &pair) : first(pair.first), second(pair.second) {}
  ProgramPiece(Pointer data, size_type length) : first(data), second(length) {}

  Pointer first = nullptr;
  size_type second = 0;
};

} // namespace detail

class Program : public BasicProgram {
public:
  typedef vector<detail::ProgramPiece<string, const char *>> Sources;
  typedef vector<detail::ProgramPiece<vector<unsigned char>, const void *>> Binaries;

  using BasicProgram::BasicProgram;
  using BasicProgram::operator=;
  Program() {}
  Program(const BasicProgram &program) : BasicProgram(program) {}

  // These are templates so that a braced list can only mean the inherited constructors.
  template <class Piece, class = decltype(Piece::second)>
  Program(const vector<Piece> &sources, cl_int *error = nullptr) : BasicProgram(texts(sources), error) {}
  template <class Piece, class = decltype(Piece::second)>
  Program(const Context &context, const vector<Piece> &sources, cl_int *error = nullptr)
      : BasicProgram(context, texts(sources), error) {}
  template <class Piece, class = decltype(Piece::second)>
  Program(const Context &context, const vector<Device> &devices, const vector<Piece> &binaries,
          vector<cl_int> *statuses = nullptr, cl_int *error = nullptr)
      : BasicProgram(context, devices, images(binaries), statuses, error) {}

  using BasicProgram::build;
  /// The original's context held all of OclWrapper's `devices`, and ours holds only the chosen one.
  cl_int build(const vector<Device> &devices, const char *options = nullptr,
               void(CL_CALLBACK *notify)(cl_program, void *) = nullptr, void *data = nullptr) const {
    vector<Device> own;
    if (devices.size() > 1 && getInfo(CL_PROGRAM_DEVICES, &own) == CL_SUCCESS && own.size() == 1)
      for (const Device &device : devices)
        if (device() == own[0]()) return BasicProgram::build(own, options, notify, data);
    return BasicProgram::build(devices, options, notify, data);
  }

private:
  template <class Piece> static BasicProgram::Sources texts(const vector<Piece> &pieces) {
    BasicProgram::Sources result;
    for (const Piece &given : pieces) {
      const Sources::value_type piece(given);
      const char *text = piece.first ? piece.first : piece.c_str();
      // To OpenCL, a length of 0 means "up to the NUL". Other lengths often count that NUL, and some drivers would
      // ignore the pieces after it.
      result.emplace_back(text, piece.second ? strnlen(text, piece.second) : std::strlen(text));
    }
    return result;
  }
  template <class Piece> static BasicProgram::Binaries images(const vector<Piece> &pieces) {
    BasicProgram::Binaries result;
    for (const Piece &given : pieces) {
      const Binaries::value_type piece(given);
      const auto *bytes = piece.first ? static_cast<const unsigned char *>(piece.first) : piece.data();
      result.emplace_back(bytes, bytes + (piece.first ? piece.second : piece.size()));
    }
    return result;
  }
};

#if CL_HPP_TARGET_OPENCL_VERSION >= 120
template <class Input, class... Rest, class = typename std::enable_if<std::is_same<Input, Program>::value>::type>
Program linkProgram(const vector<Input> &inputs, Rest... rest) {
  return linkProgram(vector<BasicProgram>(inputs.begin(), inputs.end()), rest...);
}
#endif

} // namespace cl

#endif
