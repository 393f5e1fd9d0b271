#!/usr/bin/env bash
# Runs the example through a real one-machine Slurm, and compares its results with a local run's.
#
# It needs root and Debian's slurmd, slurmctld, slurm-client, munge and iproute2. The daemons live
# in namespaces of their own: they have no network, leave /etc as it is, and end with the script.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    for program in slurmd slurmctld sbatch munged ip unshare; do
        command -v "$program" >/dev/null || { echo "$program is not installed" >&2; exit 1; }
    done
    exec unshare --net --mount --pid --fork --mount-proc --kill-child bash "$0" --inside "$@"
fi

regulonscope=$(realpath -s "$2")
folder=$(mktemp -d)
chmod 755 "$folder"
cd "$folder"
echo "Working in $folder"
host=$(hostname -s)

ip link set lo up
ip address add 127.0.0.2/8 dev lo # Slurm resolves no name without a second address

mkdir etc state spool
cat >etc/slurm.conf <<CONFIG
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge.sock
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
ReturnToService=2
NodeName=$host NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
CONFIG
mount --bind etc /etc/slurm # a job's srun looks nowhere else

(umask 077 && head -c 1024 /dev/urandom >munge.key)
munged --force --key-file "$folder/munge.key" --socket "$folder/munge.sock" \
    --pid-file "$folder/munge.pid" --log-file "$folder/munge.log" --seed-file "$folder/munge.seed"
slurmctld
slurmd
timeout 60 sh -c 'until sinfo --noheader --format %t | grep -qx idle; do sleep 1; done'

"$regulonscope" init
"$regulonscope" run --directory local
# This Slurm has two cores and no accounting.
"$regulonscope" run --directory cluster --workflow-profile slurm --cores 2 \
    --slurm-no-account --slurm-status-command squeue \
    --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2

jobs=$(grep -c "submitted with SLURM jobid" cluster/logs/snakemake.log)
diff -r local/results cluster/results
echo "The same bytes as locally, from $jobs Slurm jobs."
rm -r "$folder"
