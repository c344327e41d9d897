/**
 * The command line: one picocli class per subcommand, which parses options and calls the library. Start with
 * {@link org.fewclicks.cli.Main}.
 */
package org.fewclicks.cli;
