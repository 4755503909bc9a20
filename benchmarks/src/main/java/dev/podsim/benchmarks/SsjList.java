package dev.podsim.benchmarks;

import umontreal.ssj.simevents.Simulator;
import umontreal.ssj.simevents.eventlist.BinaryTree;
import umontreal.ssj.simevents.eventlist.Henriksen;
import umontreal.ssj.simevents.eventlist.RedblackTree;
import umontreal.ssj.simevents.eventlist.SplayTree;

/** SSJ's event lists, without its linked list, which costs O(n). */
public enum SsjList {
    HENRIKSEN,
    SPLAY_TREE,
    BINARY_TREE,
    RED_BLACK_TREE;

    Simulator newSimulator() {
        Simulator simulator = new Simulator();
        simulator.init(
                switch (this) {
                    case HENRIKSEN -> new Henriksen();
                    case SPLAY_TREE -> new SplayTree();
                    case BINARY_TREE -> new BinaryTree();
                    case RED_BLACK_TREE -> new RedblackTree();
                });
        return simulator;
    }
}
