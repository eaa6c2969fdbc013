// The manifest of a linked module: all that the runtime and the stub generators know about it.
#pragma once

#include "format/footprint.hpp"
#include "format/record.hpp"
#include "format/rules.hpp"
#include "format/signature.hpp"

#include <array>
#include <map>

namespace oclkit::format {

/// The name of an image. A runtime skips those that it has no executor for.
using Image = std::string;

/// A driver kernel takes the user's parameters (but no index), then the hidden ones that its Variant lists.
/// A value is passed as its `type.size` bytes, a buffer or reduction as a cl_mem.
enum class Hidden {
  // cl_long. Work-item g runs index begin + g if that is below end, so the global size may be rounded up.
  // A kernel with reductions covers the whole range, whatever its global size.
  begin_x,
  end_x,
  begin_y,
  end_y,
  begin_z,
  end_z,
  state,    ///< cl_mem: the image's state buffer
  partials, ///< cl_mem: Kernel::partial_size bytes for each work-group
  calls,    ///< cl_ulong: the address of an oclkit_native_calls
  caller,   ///< cl_ulong: 0. It differs when another kernel calls this one
};

/// Kernels with reductions run in work-groups whose total size is a power of two, and at most this.
constexpr std::uint32_t max_reduction_group = 256;

constexpr std::uint64_t max_fast_buffer = (1U << 31) - (1U << 21);

/// What NVIDIA's GPU and the major version of its driver must be, at least, for our PTX.
constexpr unsigned min_nvidia_capability = 60, min_nvidia_driver = 450;
/// What that PTX allows a kernel, in bytes.
constexpr std::uint64_t max_nvidia_parameters = 4352, max_nvidia_private = 512 << 10;

/// The bytes that every device allows a kernel. One that needs more of something could keep its whole program from
/// building, and so has a program of its own.
constexpr std::uint64_t safe_parameter_size = 1024, safe_memory_size = 32 << 10;

/// How far a tiling is trusted to beat the plain kernel, on launches of the size that it was made for.
enum class Advice { possible, likely, sure };

constexpr std::uint32_t max_tiling_group = 1024, tiled_alignment = 16;
constexpr std::int64_t max_tiled_index = (std::int64_t{1} << 31) - (1 << 20);

/// Another kernel for the same entry, with the same arguments, in which a work-group runs one tile of the range. It
/// needs what Variant::fast_symbol does of buffers, each of them aligned to `tiled_alignment`, and indices from 0 up
/// to `max_tiled_index`. The limit on size holds for those that its struct arguments point into, too.
struct Tiling {
  std::string symbol;
  std::uint32_t group = 1; ///< its work-items, all in the first dimension
  /// For each dimension of the grid: that of the range along which its groups lie, and the indices in a tile.
  std::array<std::uint32_t, 3> axes{0, 1, 2}, tile{1, 1, 1};
  /// A buffer that must not be larger than `most_table_bytes`. The kernel takes its size last, as a cl_uint.
  std::int32_t table_argument = -1;
  std::uint32_t most_table_bytes = 0;

  // The rest only guides the choice.
  Advice advice = Advice::sure;
  double least_groups = 0, most_groups = 0; ///< for each compute unit; 0 sets no bound
  /// The argument that says how long the kernel's loop is, and the least that pays. Without one, that is a guess.
  std::int32_t length_argument = -1;
  std::uint64_t least_length = 0;
};

/// One kernel in one image.
struct Variant {
  Image image;
  std::string lost; ///< if not empty, why this image does not have the kernel; the other fields are then unset

  /// With a `symbol`: the position in Module::programs. In the native image only a wrapper has one; an entry's slot is
  /// its position in oclkit_module::kernels.
  std::uint32_t slot = 0;
  /// What the device must have. native: processor features as gcc names them ("avx2"). Others: OpenCL extensions.
  std::vector<std::string> needs;
  /// The first construct behind each of `needs`, with its file, line and call chain. May be shorter than `needs`.
  std::vector<std::string> need_reasons;

  std::string symbol; ///< the name for clCreateKernel
  /// If not empty, a specialised copy with the same arguments. It may run only when no buffer that the kernel writes
  /// overlaps another argument, every buffer is smaller than `max_fast_buffer`, and each dimension has 0 <= begin and
  /// begin + global size * fast_span < 2^31.
  std::string fast_symbol;
  /// That copy runs so many indices of the last dimension in each work-item, so its global size there is that much
  /// smaller.
  std::uint32_t fast_span = 1;
  /// With reductions: launched next, as one work-group. It takes each reduction's cl_mem in order, then the
  /// partials, then their number as cl_long, and combines them with what the reduction buffers hold. Empty if the
  /// kernel adds to those buffers itself.
  std::string finish_symbol;
  bool finish_takes_state = false; ///< as its last argument
  std::vector<Hidden> hidden;
  /// Empty, or the three sizes of the work-group that should suit it best on a GPU, given a large range.
  std::vector<std::uint64_t> preferred_group;
  /// For a GPU, best first. They are in a program of their own, which is built only if a launch needs one.
  std::vector<Tiling> tilings;
  std::uint32_t tiling_slot = 0;
  bool tilings_differ = false; ///< they may round otherwise than each other, so no timing may choose among them
  bool reports = false;        ///< it can fault or print, so the next wait must read the state header
  /// About how much private memory one work-item takes. CPU drivers put a whole work-group's on one thread's stack.
  std::uint64_t private_size = 0;
  /// Its parameters, with the hidden ones; the local variables of a work-group; and the tables in constant memory.
  std::uint64_t parameter_size = 0, local_size = 0, constant_size = 0;
  bool order_free = false;       ///< OpenCL C that PoCL 3's reordering of accesses cannot harm
  std::vector<std::string> when; ///< of one of Kernel::branches: extensions
  /// native: about how many instructions one index takes; 0 if that is unknown, as it is with loops and calls.
  std::uint64_t cost = 0;
  /// native: empty, or three sizes each. The code is fastest on whole tiles, and in chunks of about that shape.
  std::vector<std::uint64_t> tile, chunk;
  bool chunks_agree = false;   ///< native: an index gives the same bits in any chunk, so a timing may choose the chunks
  std::int32_t footprint = -1; ///< its position in Kernel::footprints, if it has one
};

inline bool may_exceed_limits(const Variant &variant) {
  return variant.parameter_size > safe_parameter_size || variant.private_size > safe_memory_size ||
         variant.local_size > safe_memory_size || variant.constant_size > safe_memory_size;
}

struct Kernel {
  std::string name;
  Language language = Language::c;
  Location location;
  std::vector<Parameter> parameters;         ///< indices first. An OpenCL C kernel has none, and takes any range
  std::int64_t first_index = 0;              ///< where a range that is given as a count starts: 1 in Fortran
  std::vector<std::uint64_t> required_group; ///< reqd_work_group_size: empty, or three sizes
  std::uint64_t partial_size = 0;            ///< bytes for one set of partial results; 0 without reductions
  /// For each large reduction: the bytes that an element takes in a copy which the workers of a driver's kernel share;
  /// 0 if each worker needs a copy of its own, as in machine code.
  std::vector<std::uint64_t> shared_sizes;
  std::uint64_t index_cost = 0; ///< with large reductions: a guess at the instructions that one index takes
  /// Kernels and exports with the same number, other than 0, share mutable data and must use one image.
  std::uint32_t group = 0;
  std::vector<Race> races;
  /// Positions in Module::host_variables: those whose earlier value it uses, and those that it may write.
  std::vector<std::uint32_t> reads, sets;
  std::vector<Variant> variants; ///< at most one for each image
  /// The preprocessor may give the host and the devices different code, so there can be two.
  std::vector<Footprint> footprints;
  /// After its parameters it takes one more value for each buffer: the size in bytes, as a 64-bit number.
  bool takes_sizes = false;
  /// For OpenCL C that tests for extensions. In place of an image's variant, a device takes the first branch of that
  /// image whose `when` it has.
  std::vector<Variant> branches;
  /// It may reach other buffers than its arguments, through pointers in its data; and some access has no other way.
  bool follows_addresses = false, needs_addresses = false;
  std::vector<std::uint32_t> pointer_exports; ///< positions in Module::exports: those with pointers that it uses

  unsigned index_count() const;
  /// How many values `takes_sizes` adds.
  unsigned size_count() const;
  /// If the kernel does not list the image, this is a variant that is `lost`.
  const Variant &variant(std::string_view image) const;
  /// Adds it if it is not listed.
  Variant &add_variant(const Image &image);
};

struct Places : std::map<Image, std::uint64_t> {};

/// A variable that the host can set and get.
struct Export {
  std::string name;
  Location location;
  Type type;
  std::uint32_t group = 0;
  /// For each image that has it: the position in oclkit_module::variables if that image is machine code, and else the
  /// offset in the state buffer.
  Places places;
  std::vector<Type> pointees; ///< as in Parameter
  bool is_written = false;    ///< it holds pointers, and a kernel may change it
};

struct Cubin {
  std::uint32_t capability = 0; ///< 90 is compute capability 9.0, and runs only on 9.x
  std::uint32_t min_driver = 0; ///< the lowest major version of NVIDIA's driver that loads it
  std::uint32_t blob = 0;
};

/// What a driver builds in one go.
struct Program {
  Image image;
  std::uint32_t blob = 0; ///< OpenCL C, or PTX
  std::string options;    ///< for clBuildProgram
  /// Add -cl-fp32-correctly-rounded-divide-sqrt where the device has it.
  bool exact_division = false;
  std::uint32_t min_capability = 0; ///< of the PTX
  std::vector<Cubin> cubins;
  /// If not empty, a kernel that takes the state buffer alone. It must run once, as one work-item, on a new state
  /// buffer before the first kernel that takes that buffer. Any of an image's programs can do it for all.
  std::string init_symbol;
};

/// The hidden buffer of one image, of which the runtime keeps one for each module and device.
/// It starts as zeros, overlaid from offset 0 with the `blob`. An oclkit_state_header comes first.
struct State {
  Image image;
  std::uint64_t size = 0;
  std::uint32_t blob = 0;
  std::uint64_t output_offset = 0;
  std::uint64_t output_size = 0; ///< set by --printf-size
  std::uint64_t heap_size = 0;   ///< set by --heap-size
};

struct Module {
  std::string name;
  std::string id;         ///< a hash of the module's contents, which tells it from others of its name
  std::string producer;   ///< "oclcc 0.1.0 (LLVM 19.1.7)"
  std::string machine;    ///< of the native image: "x86_64"
  bool contracts = false; ///< some C in it was compiled with -ffp-contract=fast or =on
  bool fast_math = false; ///< some C in it was compiled with -ffast-math
  bool sanitized = false; ///< the native image was compiled with -fsanitize=
  std::vector<Kernel> kernels;
  std::vector<Export> exports;
  std::vector<HostVariable> host_variables;
  std::vector<Program> programs;
  std::vector<State> states;
  /// For the images whose code looks addresses up: a variable that the runtime points to an oclkit_address_table.
  Places address_table;

  /// The symbol that stubs refer to.
  std::string unique_symbol() const { return "oclkit_module_" + name + "_" + id; }
};

std::string write_module(const Module &module, const std::vector<std::string> &blobs);

/// Parses a module record, and checks that each position in it is in range.
Module read_module(const Record &record);

} // namespace oclkit::format
