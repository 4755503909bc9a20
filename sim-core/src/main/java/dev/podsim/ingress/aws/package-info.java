/** The AWS Load Balancer Controller: ALBs for Ingresses, NLBs for Services, and TargetGroupBindings. */
package dev.podsim.ingress.aws;
