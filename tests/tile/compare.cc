// tile-compare MODULE.so REFERENCE.so SHAPE...: runs each kernel on the device and by gcc's build, and compares all
// bits. A SHAPE is "DIMENSIONS,BEGIN,W,H,N", for the kernels with so many indices. No buffer is longer than the kernel
// needs.
#include <oclkit/oclkit.hpp>

#include <cstring>
#include <dlfcn.h>
#include <iostream>
#include <random>

namespace {

struct Shape {
  int dimensions, begin, w, h, n;
};

using Reference = void(long, long, long, int, int, int, const float *, const float *, const int *, const double *,
                       float *, int *, double *);

template <class Number> struct Array {
  std::vector<Number> initial, expected;
  oclkit::Buffer<Number> buffer;

  Array(const Shape &shape, unsigned seed)
      : initial(std::size_t{40} * (shape.w + shape.n) * (shape.h + shape.n / 8 + 1)) {
    std::minstd_rand random(seed);
    for (Number &value : initial)
      value = std::is_integral_v<Number> ? random() % (shape.n + 1) : static_cast<Number>(random() % 100003) / 100003;
    expected = initial;
  }
  oclkit::Buffer<Number> &upload(const oclkit::Device &device, long reach) {
    initial.resize(std::max(reach, 1L));
    return buffer = oclkit::Buffer<Number>(device, initial);
  }
  bool is_right() const {
    return std::memcmp(buffer.read().data(), expected.data(), initial.size() * sizeof(Number)) == 0;
  }
};

bool agrees(const oclkit::Device &device, const oclkit::Kernel &kernel, void *library, const Shape &shape) {
  const auto [dimensions, begin, w, h, n] = shape;
  Array<float> a(shape, 1), b(shape, 2), p(shape, 3);
  Array<int> c(shape, 4), q(shape, 5);
  Array<double> d(shape, 6), r(shape, 7);
  auto *reach = static_cast<long *>(dlsym(library, "reach"));
  std::fill_n(reach, 7, 0);
  auto *reference = reinterpret_cast<Reference *>(dlsym(library, kernel.name().c_str()));
  for (long z = 0; z < (dimensions == 3 ? 2 : 1); ++z)
    for (long y = dimensions == 1 ? 0 : begin; y < h; ++y)
      for (long x = begin; x < w; ++x)
        reference(x, y, z, w, h, n, a.initial.data(), b.initial.data(), c.initial.data(), d.initial.data(),
                  p.expected.data(), q.expected.data(), r.expected.data());
  const oclkit::Range range = dimensions == 1   ? oclkit::between(begin, w)
                              : dimensions == 2 ? oclkit::between({begin, begin}, {w, h})
                                                : oclkit::between({begin, begin, 0}, {w, h, 2});
  kernel(device, range, w, h, n, a.upload(device, reach[0]), b.upload(device, reach[1]), c.upload(device, reach[2]),
         d.upload(device, reach[3]), p.upload(device, reach[4]), q.upload(device, reach[5]),
         r.upload(device, reach[6]));
  return p.is_right() && q.is_right() && r.is_right();
}

} // namespace

int main(int argc, char **argv) try {
  const oclkit::Device device;
  const oclkit::Module module(argv[1]);
  void *library = dlopen(argv[2], RTLD_NOW);
  if (!library) throw std::runtime_error(dlerror());
  for (const std::string &name : module.kernel_names())
    for (int nth = 3; nth < argc; ++nth) {
      Shape shape{};
      // NOLINTNEXTLINE(cert-err34-c)
      std::sscanf(argv[nth], "%d,%d,%d,%d,%d", &shape.dimensions, &shape.begin, &shape.w, &shape.h, &shape.n);
      if (shape.dimensions == name[1] - '0')
        std::cout << name << " " << argv[nth]
                  << (agrees(device, module.kernel(name), library, shape) ? " agrees\n" : " differs\n");
    }
} catch (const std::exception &error) {
  std::cerr << error.what() << "\n";
  return 1;
}
