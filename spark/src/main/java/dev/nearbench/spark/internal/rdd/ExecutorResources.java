package dev.nearbench.spark.internal.rdd;

import dev.nearbench.Backend;
import dev.nearbench.BackendException;
import dev.nearbench.BackendOptions;
import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.DeviceInfo;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.spark.internal.blocks.Partitioned.TaskResources;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.util.TaskCompletionListener;

/**
 * The backend of the running task: the GPU that Spark assigned to it, or else the CPU.
 *
 * @param wanted a backend's name, or {@link #AUTO}
 */
public record ExecutorResources(String wanted) implements TaskResources, Serializable {
  static final String AUTO = "auto";

  /** Each is opened once, and lives as long as the executor. */
  private static final Map<String, Backend> OPEN = new ConcurrentHashMap<>();

  @Override
  public Backend backend() {
    TaskContext task = TaskContext.get();
    ResourceInformation gpus = task.resourcesJMap().get("gpu");
    String name =
        gpus == null || gpus.addresses().length == 0
            ? wanted.equals(AUTO) ? task.cpus() > 1 ? "cpu-parallel" : "cpu-serial" : wanted
            : onGpu(gpus.addresses()[0]);
    return OPEN.computeIfAbsent(name, ExecutorResources::open);
  }

  @Override
  public <C extends AutoCloseable> C untilTaskEnds(C resource) {
    TaskCompletionListener closer =
        task -> {
          try {
            resource.close();
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        };
    TaskContext.get().addTaskCompletionListener(closer);
    return resource;
  }

  private String onGpu(String address) {
    if (BackendName.isJava(wanted) || wanted.contains(":")) {
      return wanted;
    }
    return wanted + ":" + GpuAddresses.ordinal(address, System.getenv("CUDA_VISIBLE_DEVICES"));
  }

  private static Backend open(String name) {
    BackendOptions options = BackendOptions.defaults();
    options =
        options.withThreads(
            SparkEnv.get().conf().getInt("spark.executor.cores", options.threads()));
    if (!name.startsWith(AUTO)) {
      return Backends.open(name, options);
    }
    BackendStatus cuda = Backends.status(name.replace(AUTO, "cuda"));
    BackendStatus status = cuda.usable() ? cuda : Backends.status(name.replace(AUTO, "opencl"));
    if (status.device().filter(DeviceInfo::gpu).isEmpty()) {
      throw new BackendException(
          "Spark assigned a GPU that no backend can open. " + cuda + ". " + status);
    }
    return Backends.open(status.name(), options);
  }
}
