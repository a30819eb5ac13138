package dev.nearbench.reports.internal.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a study's source says, and how a run is to judge it. {@code docs/studies.md} has the tests.
 *
 * @param reference what our own run of the study found, for a machine that cannot test the claim
 * @param cases the cases whose cells count, or none for all
 * @param phase the resident phase whose time counts, or empty for the total
 * @param of the settings that choose the cells that the claim is about
 * @param against the settings that choose those that they are compared with
 * @param factor the test's threshold, if it is not 1
 * @param recall the least that an approximate method must reach
 * @param distanceRatio the greatest that it may have
 */
public record Claim(
    String says,
    @Nullable String reference,
    @JsonProperty("case") List<String> cases,
    String test,
    String phase,
    Map<String, List<String>> of,
    Map<String, List<String>> against,
    @Nullable Double factor,
    @Nullable Double recall,
    @JsonProperty("distance-ratio") @Nullable Double distanceRatio) {
  /** Stands for the GPU backends in a sweep, and for the first of them in a claim. */
  public static final String GPU = "gpu";

  public static final List<String> TESTS =
      List.of("faster", "faster-at-largest", "grows", "even", "differs", "rate", "beyond-memory");

  /** Returns the claims of a run's study. */
  public static List<Claim> of(Run run) {
    JsonNode claims = run.info().study().path("claims");
    return claims.isArray()
        ? List.of(new ObjectMapper().convertValue(claims, Claim[].class))
        : List.of();
  }

  public Span span() {
    return new Span(phase.isEmpty() ? Span.TOTAL : phase, Span.RESIDENT);
  }

  public double threshold() {
    return factor == null ? 1 : factor;
  }
}
