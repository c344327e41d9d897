/**
 * The registry of the studies that experiment definitions can name; each subpackage implements one or two. Start at
 * {@link org.fewclicks.study.Studies}.
 */
package org.fewclicks.study;
