package dev.nearbench.gpu.internal.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.gpu.internal.GpuGauges;
import dev.nearbench.gpu.internal.spatial.RowLayout;
import dev.nearbench.gpu.internal.spatial.WalkPrograms;
import dev.nearbench.internal.metric.Score;
import java.lang.reflect.Proxy;
import java.util.List;
import org.junit.jupiter.api.Test;

class KernelSignatureTest {
  private static final Device.Memory MEMORY =
      (Device.Memory)
          Proxy.newProxyInstance(
              Device.Memory.class.getClassLoader(),
              new Class<?>[] {Device.Memory.class},
              (proxy, method, arguments) -> "memory");

  private final KernelSignature multiply = KernelSignature.allOf(GpuGauges.PROBES).get("multiply");

  @Test
  void aMissingOrExtraArgumentIsRefused() {
    assertThatCode(() -> multiply.check(List.of(3, 0.5f, MEMORY))).doesNotThrowAnyException();
    assertThatThrownBy(() -> multiply.check(List.of(3, 0.5f)))
        .hasMessageContaining("takes 3 arguments");
    assertThatThrownBy(() -> multiply.check(List.of(3, 0.5f, MEMORY, 1)))
        .hasMessageContaining("given 4");
  }

  @Test
  void anArgumentOfAnotherTypeIsRefused() {
    assertThatThrownBy(() -> multiply.check(List.of(3, 1, MEMORY)))
        .hasMessageContaining("takes 'float ");
    assertThatThrownBy(() -> multiply.check(List.of(3L, 0.5f, MEMORY)))
        .hasMessageContaining("given Long");
    assertThatThrownBy(() -> multiply.check(List.of(3, 0.5f, 0))).hasMessageContaining("float*");
  }

  @Test
  void eachIndexBringsItsOwnParametersToTheSharedKernels() {
    assertThat(declarations(WalkPrograms.Kind.MEDIANS))
        .contains("u32 node_count")
        .doesNotContain("u32 root");
    assertThat(declarations(WalkPrograms.Kind.R_TREE))
        .contains("u32 root")
        .doesNotContain("u32 node_count");
  }

  private static List<String> declarations(WalkPrograms.Kind kind) {
    return KernelSignature.allOf(new WalkPrograms(kind, new RowLayout(3)).shared(Score.L2))
        .get("find_nearest")
        .parameters()
        .stream()
        .map(KernelSignature.Parameter::declaration)
        .toList();
  }
}
