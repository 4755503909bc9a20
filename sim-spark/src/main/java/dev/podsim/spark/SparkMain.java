package dev.podsim.spark;

import dev.podsim.cli.Main;
import dev.podsim.scenarios.experiment.Runner;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.JavaSerializer;

/** What {@code spark-submit} starts. It takes the arguments of {@code podsim}. */
public final class SparkMain {
    private SparkMain() {}

    /** Asks for executors only once there is something to run. Spark lets go of them when the process ends. */
    public static void main(String[] args) {
        SparkConf settings = new SparkConf()
                .setIfMissing("spark.app.name", "podsim")
                .set("spark.serializer", JavaSerializer.class.getName());
        Runner onSpark = (variants, seeds) ->
                new SparkRunner(new JavaSparkContext(SparkContext.getOrCreate(settings))).run(variants, seeds);
        System.exit(Main.runOn(onSpark, args));
    }
}
