# Builds the toolkit into build/, which is laid out like an installed tree: bin, include, lib, share.
import os
import shutil

from oclkit_scons import quoting

EnsureSConsVersion(4, 0)
SetOption("num_jobs", len(os.sched_getaffinity(0)))

env = Environment(
    tools=["gcc", "g++", "gnulink", "ar", "install", "textfile"],
    ENV=dict(os.environ),
    VERSION=File("VERSION").get_text_contents().strip(),
    ABI="1",  # the number in the runtime's soname; it changes with the layout of any public type, as in abi_tag.hpp
    STAGE=Dir("build"),
    CCFLAGS=["-O2", "-Wall", "-Wextra", "-fPIC"],
    CXXFLAGS=["-std=c++17"],
    CPPPATH=["#runtime", "#runtime/include"],
    # Everything is position-independent, so one object serves a static and a shared library.
    STATIC_AND_SHARED_OBJECTS_ARE_THE_SAME=True,
)
for name in ("CC", "CXX"):
    # ocl_env.sh exports the full paths of the default compilers, which is no reason to build everything again.
    if os.environ.get(name) and shutil.which(os.environ[name]) != shutil.which(env[name]):
        env[name] = os.environ[name]
quoting.protect_paths(env)
env.Decider("content-timestamp")
env.SConsignFile("build/sconsign")
if "OCLKIT_BUILD_CACHE" in os.environ:
    env.CacheDir(os.environ["OCLKIT_BUILD_CACHE"])
if any(target.endswith("compile_commands.json") for target in COMMAND_LINE_TARGETS):
    env.Tool("compilation_db")
    env.CompilationDatabase("$STAGE/compile_commands.json")

Export("env")
for part in ["runtime/format", "runtime", "toolchain", "packaging", "tests", "bench"]:
    if os.path.exists(f"{part}/SConscript"):
        SConscript(f"{part}/SConscript", variant_dir=f"build/obj/{part.replace('/', '-')}", duplicate=False)

env.Install(
    "$STAGE/bin",
    ["bin/oclkit-cc", "bin/oclkit-c++", "bin/oclkit-fc", "bin/oclkit-detect", "bin/oclrun", Glob("bin/test_*.pl")],
)
env.Install("$STAGE/lib/oclkit", "env/ocl_env.sh")
env.Install("$STAGE/lib/oclkit/python", "site_scons/OclBuilder.py")
env.Install("$STAGE/lib/oclkit/python/oclkit_scons", Glob("site_scons/oclkit_scons/*.py"))

env.Alias("tests", [])
Default(env.Alias("toolkit", ["$STAGE/bin", "$STAGE/include", "$STAGE/lib", "$STAGE/share"]))
