package dev.podsim.engine;

/**
 * Exponential samples without a logarithm (Marsaglia and Tsang, 2000). The density is covered by 256 layers of equal
 * area; a point in the part of a layer that lies wholly under the curve, 98% of them, is accepted at once.
 */
final class ExponentialZiggurat {
    private static final int LAYERS = 256;
    private static final double TAIL_START = 7.69711747013105;

    /** Layer i spans x from 0 to EDGE[i], and y from HEIGHT[i] to HEIGHT[i + 1]. Layer 0 includes the tail. */
    private static final double[] EDGE = new double[LAYERS + 1];

    private static final double[] HEIGHT = new double[LAYERS + 1];

    static {
        EDGE[0] = TAIL_START + 1;
        EDGE[1] = TAIL_START;
        HEIGHT[1] = StrictMath.exp(-TAIL_START);
        double area = EDGE[0] * HEIGHT[1];
        for (int i = 2; i < LAYERS; i++) {
            HEIGHT[i] = HEIGHT[i - 1] + area / EDGE[i - 1];
            EDGE[i] = -StrictMath.log(HEIGHT[i]);
        }
        HEIGHT[LAYERS] = 1;
    }

    private ExponentialZiggurat() {}

    static double sample(RandomStream random) {
        long bits = random.nextLong();
        int layer = (int) bits & (LAYERS - 1);
        double x = (bits >>> 11) * 0x1.0p-53 * EDGE[layer];
        return x < EDGE[layer + 1] ? x : sampleEdge(random, layer, x);
    }

    private static double sampleEdge(RandomStream random, int layer, double x) {
        if (layer == 0) {
            return TAIL_START + sample(random); // the tail has no memory
        }
        double y = HEIGHT[layer] + random.nextDouble() * (HEIGHT[layer + 1] - HEIGHT[layer]);
        return y < StrictMath.exp(-x) ? x : sample(random);
    }
}
