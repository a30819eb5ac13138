package dev.nearbench.internal.float64;

import dev.nearbench.internal.Checks;
import java.util.Arrays;

/** A growing list of ids with their float64 scores, for one thread. */
public final class ScoredRows {
  private static final int INSERTION_SORT = 16;

  private double[] scores = new double[INSERTION_SORT];
  private int[] ids = new int[INSERTION_SORT];
  private int size;

  public int size() {
    return size;
  }

  public double score(int place) {
    return scores[place];
  }

  public int id(int place) {
    return ids[place];
  }

  public double[] scores() {
    return Arrays.copyOf(scores, size);
  }

  public int[] ids() {
    return Arrays.copyOf(ids, size);
  }

  public void add(double score, int id) {
    if (size == ids.length) {
      int capacity = (int) Math.min(Checks.MAX_ARRAY, 2L * size);
      scores = Arrays.copyOf(scores, capacity);
      ids = Arrays.copyOf(ids, capacity);
    }
    scores[size] = score;
    ids[size++] = id;
  }

  /** Replaces each id with its entry in a table. */
  public void renumber(int[] table) {
    for (int place = 0; place < size; place++) {
      ids[place] = table[ids[place]];
    }
  }

  /** Keeps only the first entries. */
  public void truncate(int count) {
    size = count;
  }

  /** Orders the entries by score and then by id. It is quickest when they are nearly in order. */
  public void sort() {
    sort(0, size);
  }

  private void sort(int from, int end) {
    if (end - from <= INSERTION_SORT) {
      insertionSort(from, end);
      return;
    }
    int middle = (from + end) >>> 1;
    sort(from, middle);
    sort(middle, end);
    if (precedes(scores[middle], ids[middle], middle - 1)) {
      merge(from, middle, end);
    }
  }

  private void insertionSort(int from, int end) {
    for (int next = from + 1; next < end; next++) {
      double score = scores[next];
      int id = ids[next];
      int place = next;
      for (; place > from && precedes(score, id, place - 1); place--) {
        scores[place] = scores[place - 1];
        ids[place] = ids[place - 1];
      }
      scores[place] = score;
      ids[place] = id;
    }
  }

  private void merge(int from, int middle, int end) {
    double[] leftScores = Arrays.copyOfRange(scores, from, middle);
    int[] leftIds = Arrays.copyOfRange(ids, from, middle);
    for (int left = 0, right = middle, to = from; left < leftIds.length; to++) {
      boolean takeLeft = right == end || precedes(leftScores[left], leftIds[left], right);
      scores[to] = takeLeft ? leftScores[left] : scores[right];
      ids[to] = takeLeft ? leftIds[left++] : ids[right++];
    }
  }

  private boolean precedes(double score, int id, int place) {
    return score < scores[place] || (score == scores[place] && id < ids[place]);
  }
}
