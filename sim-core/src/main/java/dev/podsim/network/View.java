package dev.podsim.network;

/** Something that routes by its own picture of the Services, which trails the store. */
interface View {
    /** Some Service or EndpointSlice has changed. */
    void changed();

    /** Puts the present state in force, as if it had been for long. */
    void catchUp();
}
