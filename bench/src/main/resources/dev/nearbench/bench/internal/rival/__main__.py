"""Serves a user's Python file, or one of the modules here, to the harness."""

import sys

import nearbench_protocol

if __name__ == "__main__":
    # Replies are set apart before any library can print.
    connection = nearbench_protocol.Connection()
    if sys.argv[1] == "cub_sort":
        import cub_sort

        connection.serve(cub_sort.Sorter())
    else:
        import nearbench_host

        connection.serve(nearbench_host.Host(sys.argv[1]))
