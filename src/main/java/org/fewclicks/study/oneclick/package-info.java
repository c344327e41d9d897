/**
 * The {@code one-click} study, which trains the action detector on simulated points. Start with
 * {@link org.fewclicks.study.oneclick.OneClickStudy}.
 */
package org.fewclicks.study.oneclick;
