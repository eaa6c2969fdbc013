/* Moves bytes between Perl strings and the OclWrapper layer. The runtime is linked in, and hidden. */
#include "compat/oclwrapper/handles.hpp"
#include "devices/handle.hpp"
#include "oclwrapper/report.h"

#include <dlfcn.h>

#define PERL_NO_GET_CONTEXT
#include <EXTERN.h>
#include <perl.h>
#include <XSUB.h>

using namespace oclkit_wrapper;

/* Perl must exit by itself, to flush its files and run its END blocks. It does so with longjmp. */
template <class Action> static void attempt(pTHX_ Action action) {
  try {
    return guarded(action);
  } catch (const Error &error) {
    PerlIO_puts(PerlIO_stderr(), error_text(error.what(), error.code()).c_str());
  }
  my_exit(1);
}

/* Only the settings are taken from an installed library, so one that an older toolkit made still serves. */
static const OclWrapperSettings &settings_in(const char *library) {
  if (!*library) return oclkit_wrapper_settings;
  void *loaded = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  void *settings = loaded ? dlsym(loaded, "oclkit_wrapper_settings") : nullptr;
  if (!settings) throw Error(std::string("cannot read the installed settings: ") + dlerror());
  return *static_cast<OclWrapperSettings *>(settings);
}

typedef Session *OclWrapper__Session;
typedef cl_mem OclWrapper__Memory;

MODULE = OclWrapper PACKAGE = OclWrapper

PROTOTYPES: DISABLE

TYPEMAP: <<END
OclWrapper::Session T_PTROBJ
OclWrapper::Memory T_PTROBJ
END

BOOT:
  errors_are_thrown = true;

OclWrapper::Session
_open(const char *library, const char *file, const char *kernel)
  CODE:
    attempt(aTHX_ [&] {
      const OclWrapperSettings &settings = settings_in(library);
      RETVAL = start_session(settings, file, kernel, settings.kernel_options, -1);
    });
  OUTPUT:
    RETVAL

int
_compute_units(OclWrapper::Session session)
  CODE:
    attempt(aTHX_ [&] { RETVAL = compute_units(*session); });
  OUTPUT:
    RETVAL

OclWrapper::Memory
_make_buffer(OclWrapper::Session session, bool output, size_t bytes)
  CODE:
    const cl_mem_flags flags = output ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
    attempt(aTHX_ [&] { RETVAL = make_buffer(session->handles().context, flags, bytes, nullptr); });
  OUTPUT:
    RETVAL

void
_write(OclWrapper::Session session, OclWrapper::Memory memory, SV *packed)
  CODE:
    STRLEN bytes;
    const char *data = SvPVbyte(packed, bytes);
    attempt(aTHX_ [&] { transfer(Direction::write, session->handles().queue, memory, true, 0, bytes, data); });

void
_read(OclWrapper::Session session, OclWrapper::Memory memory, size_t bytes)
  PPCODE:
    SV *packed = sv_2mortal(newSVpvs(""));
    char *data = SvGROW(packed, bytes + 1);
    attempt(aTHX_ [&] { transfer(Direction::read, session->handles().queue, memory, true, 0, bytes, data); });
    data[bytes] = 0;
    SvCUR_set(packed, bytes);
    XPUSHs(packed);

void
_set_buffer(OclWrapper::Session session, unsigned position, OclWrapper::Memory memory)
  CODE:
    attempt(aTHX_ [&] { set_buffer(session->handles().kernel, position, memory); });

void
_set_value(OclWrapper::Session session, unsigned position, SV *packed, bool is_floating)
  CODE:
    STRLEN bytes;
    const char *data = SvPVbyte(packed, bytes);
    const Number number = is_floating ? Number::floating : Number::integer;
    attempt(aTHX_ [&] { set_value(session->handles().kernel, position, bytes, data, number); });

double
_run(OclWrapper::Session session, size_t global, size_t local)
  CODE:
    const Handles now = session->handles();
    attempt(aTHX_ [&] { RETVAL = run(now.queue, now.kernel, {1, &global}, {1, &local}); });
  OUTPUT:
    RETVAL

MODULE = OclWrapper PACKAGE = OclWrapper::Session

void
DESTROY(OclWrapper::Session session)
  CODE:
    delete session;

MODULE = OclWrapper PACKAGE = OclWrapper::Memory

void
DESTROY(OclWrapper::Memory memory)
  CODE:
    const core::Handle<cl_mem> released(memory);
