#!/usr/bin/env python3
"""Records what real JVMs choose under cgroup limits, for JvmErgonomicsTest. Needs root and cgroup v1.

    src/build/record-jvm.py JDK17_HOME JDK25_HOME > sim-core/src/test/resources/dev/podsim/workload/jvm.txt
"""
import os, re, subprocess, sys
from pathlib import Path

GC = ["Serial", "Parallel", "G1", "Z", "Shenandoah"]
# The memory limit in MiB, the CPU limit in millicores, and the flags. A limit of 0 is none.
CASES = [(m, 1000, "") for m in (64, 128, 200, 256, 300, 500, 512, 1000, 4096)]
CASES += [(1791, 2000, ""), (1792, 2000, ""), (2048, 1100, ""), (8192, 0, ""), (0, 0, ""), (0, 500, ""), (3000, 4000, "")]
CASES += [(m, 2000, f"-XX:+Use{gc}GC {f}") for gc in GC for m, f in ((1000, ""), (4096, "-Xmx3001m -XX:ActiveProcessorCount=16"))]
CASES += [(200, 1000, f) for f in ("-XX:MaxRAMPercentage=75", "-XX:MinRAMPercentage=80", "-XX:MinRAMPercentage=30")]
CASES += [(1024, 1000, f) for f in """-XX:MaxRAMPercentage=75|-XX:MaxRAMPercentage=62.5|-XX:MaxRAMPercentage=5
-XX:InitialRAMPercentage=50|-XX:InitialRAMPercentage=80 -XX:MaxRAMPercentage=60|-XX:MaxRAM=600m|-XX:MaxRAMFraction=2
-XX:MinRAMFraction=16|-XX:InitialRAMFraction=8|-Xms700m|-Xms64m|-Xmx333m|-Xmx1g -Xmx100m|-Xmx300m -XX:MaxRAMPercentage=75
-Xmn100m|-Xmn400m|-Xms512m -Xmx512m -Xmn600m|-XX:NewRatio=1|-XX:MaxNewSize=50m|-XX:NewSize=150m|-XX:-UseContainerSupport
-Xms600m -Xmx300m|-XX:+UseG1GC -XX:+UseSerialGC|-Xmx512|-XX:MaxRAMPercentage=150|-Xmx1.5g|-Xmx512Mi|-XX:-UseSerialGC
-Xint|-XX:TieredStopAtLevel=1|-XX:TieredStopAtLevel=0|-XX:CICompilerCount=4|-XX:+AlwaysPreTouch
-XX:InitialHeapSize=400m|-XX:MaxHeapSize=419430400|-XX:+AlwaysActAsServerClassMachine""".replace("\n", "|").split("|")]
CASES += [(4096, 2000, f) for f in """-XX:ActiveProcessorCount=1|-XX:ActiveProcessorCount=4|-XX:ActiveProcessorCount=64
-XX:ParallelGCThreads=5|-Xmn300m|-XX:NewRatio=3|-Xmx9001m|-XX:G1HeapRegionSize=16m -Xmx1000m|-XX:MaxRAM=200g
-XX:MaxRAM=200g -XX:+UseCompressedOops|-XX:MaxRAM=1g|-XX:ActiveProcessorCount=8 -XX:TieredStopAtLevel=1""".replace("\n", "|").split("|")]
CASES += [(1500, 1500, f"-XX:+Use{gc}GC {f}") for gc in GC[:3] for f in (
    "-XX:MaxRAM=200g -XX:+UseCompressedOops", "-Xms333m -XX:MaxRAMPercentage=66.6 -XX:NewRatio=4", "-Xmx5001m -Xmn1001m")]


def ask(home, mebibytes, millicores, flags):
    own = dict(line.split(":", 2)[1:] for line in Path("/proc/self/cgroup").read_text().splitlines())
    memory, cpu = (Path(f"/sys/fs/cgroup/{c}{own[c]}/jvm-{os.getpid()}") for c in ("memory", "cpu"))
    try:
        memory.mkdir()
        cpu.mkdir()
        (memory / "memory.limit_in_bytes").write_text(str(mebibytes << 20 or -1))
        (cpu / "cpu.cfs_quota_us").write_text(str(millicores * 100 or -1))
        run = subprocess.run(
            ["sh", "-c", f'echo $$ > {memory}/cgroup.procs && echo $$ > {cpu}/cgroup.procs && exec "$@"', "-",
             f"{home}/bin/java", *flags.split(), "-XX:+PrintFlagsFinal", "-Xlog:gc+init", "-version"],
            env={}, capture_output=True, text=True)
    finally:
        for group in (memory, cpu):
            if group.exists():
                group.rmdir()
    if run.returncode:
        return "refused"
    flag = dict(re.findall(r"(\w+) += (\S+)", run.stdout))
    gc = next(name for name in GC if flag[f"Use{name}GC"] == "true")
    return " ".join([flag["InitialHeapSize"], flag["MaxHeapSize"], flag["MaxNewSize"] if gc in GC[:3] else "-",
                     gc.upper(), "1" if gc == "Serial" else flag["ParallelGCThreads"], flag["CICompilerCount"],
                     re.search(r"(\d+) available", run.stdout)[1], flag["AlwaysPreTouch"]])


print("# An answer has the initial heap, maximum heap, young generation, collector, its threads, compiler threads, processors and pre-touch.")
print("# node bytes | node millicores | limit in MiB | limit in millicores | flags | JDK 17 | JDK 25")
node = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), len(os.sched_getaffinity(0)) * 1000
for case in CASES:
    print(*node, *case, *(ask(home, *case) for home in sys.argv[1:]), sep=" | ", flush=True)
