import { formatCount } from "../format";
import type { Metric, Rates, ValidationReport } from "../types";
import { ClassName } from "../widgets";

type MetricSpec = {
  metric: Metric;
  title: string;
  meaning: string;
  scale: number;
  digits: number;
  unit: string;
  isHigherBetter: boolean;
};

const METRICS: MetricSpec[] = [
  {
    metric: "precision",
    title: "Precision",
    meaning: "of its events are right",
    scale: 100,
    digits: 0,
    unit: "%",
    isHigherBetter: true,
  },
  {
    metric: "recall",
    title: "Recall",
    meaning: "of the actions are found",
    scale: 100,
    digits: 0,
    unit: "%",
    isHigherBetter: true,
  },
  {
    metric: "falseAlarmsPerMinute",
    title: "False alarms",
    meaning: "a minute",
    scale: 1,
    digits: 1,
    unit: "",
    isHigherBetter: false,
  },
];

/** The validation report, with each figure's change since the `previous` model. */
export function ReportView({ report, previous }: { report: ValidationReport; previous: ValidationReport | null }) {
  return (
    <>
      <h2>
        Validation
        {previous?.total && previous.labelCount !== null && (
          <span class="muted">Changes are since the model with {formatCount(previous.labelCount, "label")}</span>
        )}
      </h2>
      {report.total ? (
        <div class="metrics">
          {METRICS.map((spec) => {
            const estimate = report.total?.[spec.metric];
            return (
              <div key={spec.metric}>
                <h3>{spec.title}</h3>
                <p class="figure">
                  <MetricValue spec={spec} rates={report.total} previousRates={previous?.total} />
                </p>
                <p class="muted">
                  {spec.meaning}
                  {estimate && (
                    <small>
                      95% interval: {formatValue(spec, estimate.lowerBound)} to {formatValue(spec, estimate.upperBound)}
                    </small>
                  )}
                </p>
              </div>
            );
          })}
        </div>
      ) : (
        <p>
          {report.labelCount === null
            ? "A model file holds no report. Train to get one."
            : "There are too few labels to hold some out, so its quality is unknown. Label a few more actions of each class, in other videos, and train again."}
        </p>
      )}
      <table>
        <thead>
          <tr>
            <th>Class</th>
            <th>Held out</th>
            {METRICS.map(({ title }) => (
              <th key={title}>{title}</th>
            ))}
            <th>Threshold</th>
          </tr>
        </thead>
        <tbody>
          {report.classes.map(({ label, threshold, rates }) => (
            <tr key={label}>
              <td>
                <ClassName label={label} />
              </td>
              <td>{rates?.instanceCount ?? "–"}</td>
              {METRICS.map((spec) => (
                <td key={spec.metric}>
                  <MetricValue
                    spec={spec}
                    rates={rates}
                    previousRates={previous?.classes.find((row) => row.label === label)?.rates}
                  />
                </td>
              ))}
              <td>{threshold.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">{report.caveats.join(" ")}</p>
      {report.advice.length > 0 && <h3>The labels that would help most</h3>}
      <ul>
        {report.advice.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </>
  );
}

function formatValue({ scale, digits, unit }: MetricSpec, value: number): string {
  return `${(scale * value).toFixed(digits)}${unit}`;
}

function MetricValue({
  spec,
  rates,
  previousRates,
}: {
  spec: MetricSpec;
  rates: Rates | null;
  previousRates?: Rates | null;
}) {
  const value = rates?.[spec.metric]?.value;
  if (value === undefined) {
    return <>–</>;
  }
  const difference = value - (previousRates?.[spec.metric]?.value ?? value);
  const magnitude = Math.abs(spec.scale * difference).toFixed(spec.digits);
  return (
    <>
      {formatValue(spec, value)}
      {Number(magnitude) > 0 && (
        <span
          class={`change ${difference > 0 === spec.isHigherBetter ? "better" : "worse"}`}
        >{`${difference > 0 ? "+" : "−"}${magnitude}`}</span>
      )}
    </>
  );
}
