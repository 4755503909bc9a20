package dev.podsim.benchmarks;

import ch.qos.logback.classic.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cloudsimplus.allocationpolicies.VmAllocationPolicySimple;
import org.cloudsimplus.brokers.DatacenterBrokerSimple;
import org.cloudsimplus.core.CloudSimPlus;
import org.cloudsimplus.datacenters.DatacenterSimple;
import org.cloudsimplus.hosts.Host;
import org.cloudsimplus.hosts.HostSimple;
import org.cloudsimplus.resources.Pe;
import org.cloudsimplus.resources.PeSimple;
import org.cloudsimplus.schedulers.vm.VmSchedulerTimeShared;
import org.cloudsimplus.util.Log;
import org.cloudsimplus.vms.Vm;
import org.cloudsimplus.vms.VmSimple;

/**
 * The nodes and pods of {@link PendingPods} as CloudSim Plus's hosts and VMs, with a MIPS for a millicore. Its default
 * policy is called directly, so it pays for no broker, event or log line.
 */
final class CloudSimPlacement {
    private static final long PLENTY = 1_000_000;

    private final VmAllocationPolicySimple policy = new VmAllocationPolicySimple();
    private final List<Vm> vms = new ArrayList<>();

    CloudSimPlacement(int nodes, int pods) {
        Log.setLevel(Level.OFF);
        CloudSimPlus simulation = new CloudSimPlus();
        List<Host> hosts = new ArrayList<>();
        for (int i = 0; i < nodes; i++) {
            List<Pe> cores = Stream.<Pe>generate(() -> new PeSimple(1000))
                    .limit(PendingPods.NODE_CORES)
                    .toList();
            hosts.add(new HostSimple(PendingPods.NODE_MEBIBYTES, PLENTY, PLENTY, cores)
                    .setVmScheduler(new VmSchedulerTimeShared()));
        }
        new DatacenterSimple(simulation, hosts, policy);
        DatacenterBrokerSimple broker = new DatacenterBrokerSimple(simulation);
        for (int i = 0; i < pods; i++) {
            Vm vm = new VmSimple(i, (double) PendingPods.milliCoresOf(i), 1)
                    .setRam(PendingPods.mebibytesOf(i))
                    .setBw(1)
                    .setSize(1);
            vm.setBroker(broker);
            vms.add(vm);
        }
    }

    void place() {
        vms.forEach(policy::allocateHostForVm);
    }

    List<Vm> vms() {
        return vms;
    }
}
