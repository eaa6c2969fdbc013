# Compiles Libcl against this project's headers. Files that the project lacks are copied from OclKit, and are then
# yours to edit. libcl.a is a linker script, which adds OclKit's runtime to the object that is compiled here.
CFLAGS = -O2 -Wall -Wextra
INCLUDES = -I includes -I ../kernel_includes
export OCLKIT := $(shell oclcc=$$(command -v oclcc) && dirname "$$(dirname "$$(readlink -f "$$oclcc")")")
ifeq ($(OCLKIT),)
$(error oclcc is not on PATH; source OclKit's env/ocl_env.sh)
endif

HEADERS = $(addprefix includes/,libcl.h cl_structs.h cl_user_structs.h cl_errors.h) ../kernel_includes/cl_complex.h.cl

# The earlier t_elems has no `test`.
GENERATION = $$(echo 'int n = sizeof ((t_elems *)0)->test;' | \
	$(CC) $(INCLUDES) -include libcl.h -fsyntax-only -x c - 2>/dev/null || echo -DLIBCL_WITHOUT_TEST)

all: libcl.a

# Its paths are absolute, so it is also written again when the project or the toolkit has moved.
libcl.a: libcl_data.o FORCE
	@printf 'INPUT("%s" "%s" -lOpenCL -lstdc++ -lm)\n' "$$(pwd)/$<" "$$OCLKIT/lib/oclkit/libcl-layer.a" > $@.new
	@if [ $< -nt $@ ] || ! cmp -s $@.new $@; then mv $@.new $@; else rm $@.new; fi

libcl_data.o: libcl_data.c $(HEADERS) $(wildcard includes/*.h ../kernel_includes/*.h)
	$(CC) $(CFLAGS) $(INCLUDES) $(GENERATION) -c -o $@ $<

libcl_data.c:
	cp "$$OCLKIT/lib/oclkit/$@" $@

$(HEADERS):
	mkdir -p $(@D) && cp "$$OCLKIT/include/$(@F)" $@

clean fclean:
	rm -f libcl.a libcl_data.o

re: clean
	$(MAKE) all

.PHONY: all clean fclean re FORCE
