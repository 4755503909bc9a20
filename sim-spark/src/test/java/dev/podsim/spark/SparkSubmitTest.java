package dev.podsim.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts the class behind {@code spark-submit} with the finished jar. All of Spark listens on loopback only. */
class SparkSubmitTest {
    private static final Path SPARK_HOME = Path.of("target/spark").toAbsolutePath();
    private static final String JAR = "sim-spark/target/podsim-spark.jar";
    private static final String SWEEP = "sweep examples/peak.yaml --vary deployment/api:spec.replicas=6,8,12 --runs 20";

    private record Ended(int status, String out, String err) {}

    @TempDir
    Path folder;

    @Test
    void twoExecutorProcessesGiveWhatOneJobAndTwoDo() throws Exception {
        Ended spark = submit("local-cluster[2,1,1024]", SWEEP + " --json");

        assertThat(spark.out).as(spark.err).contains("\"digest\"");
        assertThat(spark.err).containsPattern("Finished task.*executor 0").containsPattern("Finished task.*executor 1");
        for (int jobs : List.of(1, 2)) {
            Ended local = podsim(SWEEP + " --json --jobs " + jobs);
            assertThat(spark.out).isEqualTo(local.out);
            assertThat(spark.status).isEqualTo(local.status);
        }
        assertThat(Path.of("../docs/experiments.md")).content().contains(JAR + " " + SWEEP);
    }

    @Test
    void aRefusedRunKeepsItsMessage() throws Exception {
        String sweep = "sweep examples/peak.yaml --vary spec.apps[0].image=shop/api:1,other --runs 2";
        Ended spark = submit("local[2]", sweep);

        assertThat(spark.status).as(spark.err).isEqualTo(2);
        assertThat(spark.err).contains(podsim(sweep).err).contains("peak.yaml:");
    }

    private Ended podsim(String arguments) throws IOException, InterruptedException {
        return java(List.of("-jar", "sim-cli/target/podsim.jar"), arguments);
    }

    private Ended submit(String master, String arguments) throws IOException, InterruptedException {
        return java(
                List.of(
                        "-cp",
                        SPARK_HOME.resolve("jars") + File.separator + "*",
                        "-Dspark.ui.enabled=false",
                        "-Dspark.cores.max=2",
                        "-Dspark.scheduler.minRegisteredResourcesRatio=1",
                        "org.apache.spark.deploy.SparkSubmit",
                        "--master",
                        master,
                        JAR),
                arguments);
    }

    private Ended java(List<String> start, String arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(start);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(arguments.split(" ", -1)));
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(new File(".."))
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("SPARK_HOME", SPARK_HOME.toString());
        builder.environment().put("SPARK_SCALA_VERSION", "2.13");
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        builder.environment().put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
        Process process = builder.start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("it ended").isTrue();
            return new Ended(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }
}
