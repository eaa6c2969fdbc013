# Compiles Libcl against this project's headers. Files that the project lacks are copied from OclKit, and are then
# yours to edit. A function in srcs/ takes the place of OclKit's. libcl.a is a linker script, which adds OclKit's
# runtime to the objects that are compiled here.
CFLAGS = -O2 -Wall -Wextra
INCLUDES = -I includes -I ../kernel_includes
export OCLKIT := $(shell oclcc=$$(command -v oclcc) && dirname "$$(dirname "$$(readlink -f "$$oclcc")")")
ifeq ($(OCLKIT),)
$(error oclcc is not on PATH; source OclKit's env/ocl_env.sh)
endif

HEADERS = $(addprefix includes/,libcl.h cl_structs.h cl_user_structs.h cl_errors.h) ../kernel_includes/cl_complex.h.cl
TREE := $(sort $(shell find -L srcs ! -name '.*' 2>/dev/null))
OBJECTS = $(patsubst srcs/%.c,objects/%.o,$(filter %.c,$(TREE)))
INPUTS = $(HEADERS) $(wildcard includes/*.h ../kernel_includes/*.h) $(TREE)
COMPILE = $(CC) $(CFLAGS) $(INCLUDES) -Werror=implicit-function-declaration -c -o $@

# The earlier t_elems has no `test`.
GENERATION = $$(echo 'int n = sizeof ((t_elems *)0)->test;' | \
	$(CC) $(INCLUDES) -include libcl.h -fsyntax-only -x c - 2>/dev/null || echo -DLIBCL_WITHOUT_TEST)
# The earlier prep_kernel, of two parameters, needs the buffers.
WITH_SOURCES = $(if $(OBJECTS),-DLIBCL_WITH_SOURCES \
	$$(nm $(OBJECTS) | grep -q 'T libcl_prep_kernel_2' && echo -DLIBCL_BUFFERS_FIRST))

all: libcl.a

# Its paths are absolute, so it is also written again when the project or the toolkit has moved.
libcl.a: libcl_data.o $(OBJECTS) FORCE
	@{ printf 'INPUT('; for object in $(filter %.o,$^); do printf '"%s" ' "$$(pwd)/$$object"; done; \
	  printf '"%s" -lOpenCL -lstdc++ -lm)\n' "$$OCLKIT/lib/oclkit/libcl-layer.a"; } > $@.new
	@if [ -n "$(filter %.o,$?)" ] || ! cmp -s $@.new $@; then mv $@.new $@; else rm $@.new; fi

objects/%.o: srcs/%.c $(INPUTS)
	@mkdir -p $(@D)
	$(COMPILE) -include "$$OCLKIT/include/oclkit/libcl_sources.h" $< || { echo "libcl/$< does not fit OclKit's" \
	  "headers. Delete it if you have not edited it; otherwise move your declarations to includes/cl_user_structs.h," \
	  "and rename the functions whose parameters or results you have changed." >&2; exit 1; }

# Only OclKit's own libcl_data.c gives way to srcs/. Yours may have edits too, so the linker refuses a function in both.
ifeq ($(if $(OBJECTS),$(wildcard libcl_data.c),always),)
libcl_data.o: $(OBJECTS) $(INPUTS)
	$(COMPILE) $(GENERATION) $(WITH_SOURCES) -DLIBCL_REPLACEABLE \
	  "$$OCLKIT/lib/oclkit/libcl_data.c" || { echo "OclKit's libcl_data.c does not fit your structs. Copy it to" \
	  "libcl/, and move the functions of libcl/srcs that it also has into it." >&2; exit 1; }
else
libcl_data.o: libcl_data.c $(OBJECTS) $(INPUTS)
	$(COMPILE) $(GENERATION) $(WITH_SOURCES) $<
endif

libcl_data.c:
	cp "$$OCLKIT/lib/oclkit/$@" $@

$(HEADERS):
	mkdir -p $(@D) && cp "$$OCLKIT/include/$(@F)" $@

clean fclean:
	rm -f libcl.a libcl_data.o $(OBJECTS)

re: clean
	$(MAKE) all

.PHONY: all clean fclean re FORCE
