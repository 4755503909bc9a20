package dev.podsim.fidelity;

import java.util.List;
import java.util.Set;

/**
 * The fields of pods, Services and Ingresses that are stored and change no run. No result names them, as it does those of
 * {@code FieldGaps}, which could matter.
 */
public final class InertFields {
    private static final Set<String> NAMES = Set.of(
            "appProtocol",
            "automountServiceAccountToken",
            "dnsConfig",
            "dnsPolicy",
            "enableServiceLinks",
            "hostAliases",
            "hostIPC",
            "hostPID",
            "hostUsers",
            "httpHeaders",
            "imagePullSecrets",
            "ipFamilies",
            "ipFamilyPolicy",
            "loadBalancerIP",
            "loadBalancerSourceRanges",
            "resizePolicy",
            "scheme",
            "securityContext",
            "serviceAccount",
            "serviceAccountName",
            "setHostnameAsFQDN",
            "shareProcessNamespace",
            "stdin",
            "stdinOnce",
            "terminationMessagePath",
            "terminationMessagePolicy",
            "tls",
            "tty",
            "volumeDevices",
            "workingDir");

    /** Maps whose keys are the user's, and may be spelled like any field. */
    private static final Set<String> FREE_KEYS =
            Set.of("annotations", "labels", "matchLabels", "nodeSelector", "selector");

    private InertFields() {}

    /** Whether the field that these keys lead to, from a manifest's root, is one of them or lies within one. */
    public static boolean cover(List<String> keys) {
        return keys.indexOf("spec") == 0
                && keys.stream().takeWhile(key -> !FREE_KEYS.contains(key)).anyMatch(NAMES::contains);
    }
}
