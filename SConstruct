# Builds the toolkit into build/, which is laid out like an installed tree: bin, include, lib.
import os

EnsureSConsVersion(4, 0)
SetOption("num_jobs", len(os.sched_getaffinity(0)))

env = Environment(
    tools=["gcc", "g++", "gnulink", "ar", "install", "textfile"],
    ENV=dict(os.environ),
    VERSION=File("VERSION").get_text_contents().strip(),
    STAGE=Dir("build"),
    CCFLAGS=["-O2", "-Wall", "-Wextra", "-fPIC"],
    CXXFLAGS=["-std=c++17"],
    CPPPATH=["#runtime", "#runtime/include"],
    # Everything is position-independent, so one object serves a static and a shared library.
    STATIC_AND_SHARED_OBJECTS_ARE_THE_SAME=True,
)
env.Replace(**{name: os.environ[name] for name in ("CC", "CXX") if name in os.environ})
env.Decider("content-timestamp")
env.SConsignFile("build/sconsign")
if "OCLKIT_BUILD_CACHE" in os.environ:
    env.CacheDir(os.environ["OCLKIT_BUILD_CACHE"])

Export("env")
for part in ["runtime/format", "runtime", "toolchain", "tests", "bench"]:
    if os.path.exists(f"{part}/SConscript"):
        SConscript(f"{part}/SConscript", variant_dir=f"build/obj/{part.replace('/', '-')}", duplicate=False)

Default(env.Alias("toolkit", ["$STAGE/bin", "$STAGE/include", "$STAGE/lib"]))
