package dev.nearbench.internal.conformance.knn;

import dev.nearbench.Backend;
import dev.nearbench.internal.conformance.ConformanceCase;
import dev.nearbench.internal.conformance.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** All cases for one exact kNN algorithm. */
public final class KnnCases {
  private final String name;
  private final KnnAlgorithm algorithm;
  private final List<ConformanceCase> cases = new ArrayList<>();

  public KnnCases(String name, KnnAlgorithm algorithm) {
    this.name = name;
    this.algorithm = algorithm;
  }

  public List<ConformanceCase> all(boolean full) {
    cases.clear();
    new KnownAnswerCases(algorithm).addTo(this, full);
    new ContractCases(algorithm).addTo(this);
    new PropertyCases(algorithm).addTo(this, full);
    return List.copyOf(cases);
  }

  void add(String what, Consumer<Backend> body) {
    addReopening(what, subject -> body.accept(subject.backend()));
  }

  void addReopening(String what, Consumer<Subject> body) {
    cases.add(new ConformanceCase(name + ": " + what, body));
  }
}
