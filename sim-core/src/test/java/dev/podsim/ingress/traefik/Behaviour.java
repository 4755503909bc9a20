package dev.podsim.ingress.traefik;

/** What a backend does with a request. */
enum Behaviour {
    REFUSES,
    RESETS,
    IS_SILENT,
    ANSWERS_500,
    ANSWERS_503,
    ANSWERS_200,
    /** It keeps a connection after one answer, and closes it on the next request. */
    CLOSES_WHEN_REUSED
}
