/** Shards work between replicas through Kubernetes Leases, and reads Secrets. */
@NullMarked
package dev.configtranslator.daemon.kubernetes;

import org.jspecify.annotations.NullMarked;
