package dev.nearbench;

/** The device has too little memory for a call. The backend stays usable. */
public final class DeviceMemoryException extends BackendException {
  private static final long serialVersionUID = 1;

  /** Creates the exception. */
  public DeviceMemoryException(String message) {
    super(message);
  }
}
