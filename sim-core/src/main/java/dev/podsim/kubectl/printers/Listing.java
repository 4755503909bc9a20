package dev.podsim.kubectl.printers;

import dev.podsim.api.meta.Kind;
import dev.podsim.document.Mapping;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The table of {@code get}, for objects of one kind.
 *
 * @param prefix put before each name, such as {@code pod/}
 */
public record Listing(boolean wide, boolean namespaces, boolean labels, String prefix) {
    /** There must be at least one document. */
    public List<String> print(List<Mapping> documents, Instant now) {
        List<Doc> docs = Doc.all(documents, now);
        Columns columns = columnsOf(docs.get(0));
        boolean namespaced = namespaces && docs.get(0).has("metadata.namespace");
        List<String> headers = columns.headers(wide);
        Table table = Table.listing().row(row(namespaced, "NAMESPACE", headers, "LABELS"));
        for (Doc doc : docs) {
            List<String> cells = new ArrayList<>(columns.cells(doc, wide));
            if (headers.get(0).equals("NAME")) {
                cells.set(0, prefix + cells.get(0));
            }
            table.row(row(namespaced, doc.text("metadata.namespace"), cells, doc.labels("metadata.labels")));
        }
        return table.lines();
    }

    private List<String> row(boolean namespaced, String first, List<String> cells, String last) {
        List<String> row = new ArrayList<>(cells);
        if (namespaced) {
            row.add(0, first);
        }
        if (labels) {
            row.add(last);
        }
        return row;
    }

    /** A custom kind may share its name with a usual one, and not its fields. */
    static String usualKind(Doc doc) {
        String group = Kind.groupOf(doc.text("apiVersion"));
        return group.contains(".") && !group.matches("(discovery|networking)\\.k8s\\.io") ? "" : doc.kind();
    }

    private static Columns columnsOf(Doc doc) {
        return switch (usualKind(doc)) {
            case "Pod" -> PodColumns.pods();
            case "Deployment" -> WorkloadColumns.deployments();
            case "ReplicaSet", "ReplicationController" -> WorkloadColumns.replicaSets();
            case "StatefulSet" -> WorkloadColumns.statefulSets();
            case "DaemonSet" -> WorkloadColumns.daemonSets();
            case "Job" -> WorkloadColumns.jobs();
            case "CronJob" -> WorkloadColumns.cronJobs();
            case "Service" -> NetworkColumns.services();
            case "EndpointSlice" -> NetworkColumns.endpointSlices();
            case "Ingress" -> NetworkColumns.ingresses();
            case "HorizontalPodAutoscaler" -> Autoscalers.columns();
            case "Node" -> ClusterColumns.nodes();
            case "Namespace" -> ClusterColumns.namespaces();
            case "PodDisruptionBudget" -> ClusterColumns.budgets();
            case "PersistentVolumeClaim" -> ClusterColumns.claims();
            case "ConfigMap" -> ClusterColumns.configMaps();
            case "Secret" -> ClusterColumns.secrets();
            case "ResourceQuota" -> ClusterColumns.quotas();
            case "Event" -> EventTables.columns();
            default -> Columns.named().age();
        };
    }
}
