package com.example.blogs;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.List;

@Group("example.com")
@Version("v1")
public class Blog extends CustomResource<Blog.Spec, Blog.Status> implements Namespaced {
    public record Spec(String image, int replicas) {}

    /** The served image is that of the last rollout that finished. */
    public record Status(String servedImage, List<Condition> conditions) {}

    public static Blog of(String name, String image, int replicas) {
        Blog blog = new Blog();
        blog.getMetadata().setName(name);
        blog.setSpec(new Spec(image, replicas));
        return blog;
    }
}
