/** A module, so that it can use only what podsim exports. */
module com.example.sites {
    requires dev.podsim.core;
}
