package dev.podsim.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.network.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SocketsTest {
    @Property(tries = 200, seed = "1")
    void findsWhatAPlainSearchFinds(@ForAll long seed) {
        Random random = new Random(seed);
        List<Socket> all = IntStream.range(0, random.nextInt(600))
                .mapToObj(number -> new Socket("pod-" + number, "node", ""))
                .collect(Collectors.toCollection(ArrayList::new));
        List<Socket> before = some(all, random);
        if (random.nextBoolean()) {
            Collections.rotate(all, random.nextInt(600));
        }
        List<Socket> after = some(all, random);

        assertThat(Sockets.dropped(before.toArray(Socket[]::new), after.toArray(Socket[]::new)))
                .isEqualTo(before.stream()
                        .filter(socket -> !after.contains(socket))
                        .toList());
    }

    private static List<Socket> some(List<Socket> sockets, Random random) {
        double share = random.nextDouble();
        return sockets.stream().filter(socket -> random.nextDouble() < share).toList();
    }
}
